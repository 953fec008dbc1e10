// Any bytes must give the same answers or the same error under every kernel as under the simple reader.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "base/text.hpp"
#include "support/reading.hpp"

namespace whowins::test {
namespace {

// Kernels need whole blocks of clean text, and mutation is slow to make those.
std::string amid_clean_text(std::string_view text, std::size_t shift) {
  std::string clean;
  for (int k = 0; k < 12; ++k) clean += " 2 1 1234567890\n";
  return concat("1000000", std::string(shift, ' '), clean, text, clean);
}

void compare_ways(std::uint8_t mode, std::uint8_t amount, std::string_view bytes) {
  constexpr std::array<std::string_view, 3> kGames{"chocolate", "buckets", "multiples"};
  constexpr std::array kCases{Cases::usual, Cases::counted, Cases::single, Cases::usual};
  const std::string text = (mode & 16U) != 0 ? amid_clean_text(bytes, amount % 64U) : std::string(bytes);
  const auto outcome = [&](const Way& way) {
    const std::size_t game = mode % 4U;
    return game < kGames.size() ? answers_of(kGames.at(game), text, way, kCases.at(mode / 4U % 4U))
                                : digest_of(text, way);
  };
  const std::string expected = outcome({});
  for (const Way& way : fast_ways(1, (mode & 32U) != 0 ? amount : 0)) {
    if (const std::string found = outcome(way); found != expected) {
      std::cerr << "simple: " << expected << '\n' << describe(way) << ": " << found << '\n';
      std::abort();
    }
  }
}

}  // namespace
}  // namespace whowins::test

// NOLINTNEXTLINE(*-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size >= 2) whowins::test::compare_ways(data[0], data[1], {reinterpret_cast<const char*>(data + 2), size - 2});
  return 0;
}
