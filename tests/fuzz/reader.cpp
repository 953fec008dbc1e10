// Any bytes must give the same answers or the same error under every kernel as under the simple reader, and a rule file
// must read the same from a stream as from a text that it can read twice.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include "base/text.hpp"
#include "support/reading.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

// Kernels need whole blocks of clean text, and mutation is slow to make those.
std::string amid_clean_text(std::string_view text, std::size_t shift) {
  std::string clean;
  for (int k = 0; k < 12; ++k) clean += " 2 1 1234567890\n";
  return concat("1000000", std::string(shift, ' '), clean, text, clean);
}

// Puts the text into the middle of a pasted list, whose brackets and separators the choice picks.
std::string amid_pasted_list(std::string_view text, std::uint8_t choice) {
  constexpr std::array<std::string_view, 8> kItems{"12, ", "12,",   "500,",    "12 ",
                                                   "500 ", "-1,\n", "1,500\n", "1, 2\r\n"};
  std::string clean;
  for (int k = 0; k < 48; ++k) clean += kItems.at(choice % kItems.size());

  const std::string list = concat(std::string(choice / 16U, '1'), clean, text, clean, '1');
  return (choice & 8U) != 0 ? concat("a = [", list, "], k = 7") : concat("1000 7\n", list);
}

template <class Outcome>
void require_agreement(std::size_t piece, const Outcome& outcome) {
  const std::string expected = outcome(Way());
  for (const Way& way : fast_ways(1, piece)) {
    if (const std::string found = outcome(way); found != expected) {
      std::cerr << "simple: " << expected << '\n' << describe(way) << ": " << found << '\n';
      std::abort();
    }
  }
}

void compare_pasted(std::uint8_t mode, std::uint8_t choice, std::string_view bytes) {
  using enum input::CaseFormat;
  constexpr std::array kFormats{single, single, counted, until_end};
  const std::string text = (mode & 16U) != 0 ? std::string(bytes) : amid_pasted_list(bytes, choice);
  require_agreement((mode & 32U) != 0 ? choice : 0,
                    [&](const Way& way) { return lists_in(text, way, kFormats.at(mode % 4U)).digest; });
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
  require_agreement((mode & 32U) != 0 ? amount : 0, outcome);
}

// Games that print what they read, in each shape that can supply its own sizes.
std::vector<Game> echoing_games() {
  std::vector<Game> games;
  for (const std::string_view cases : {"False", "True", "'eof'"}) {
    for (const std::string_view values :
         {"read_list(n, 0, 99), read(0, 9)", "read_edges(n, m)", "read_tree(n)", "read_word('ab#(', n, n)",
          "[read_list(m, 0, 99) for _ in range(n)]", "[read_word('ab#1', m, m) for _ in range(n)]",
          "[[read(0, 9) for _ in range(read(0, 9))] for _ in range(n)], read_list(2, 0, 9)"}) {
      games.push_back(Game::from_source(
          concat("CASES = ", cases, "\ndef start():\n    n, m = read(1, 99), read(0, 99)\n    a = ", values,
                 "\n    return str((n, m, a))\ndef move(text): lose()\ndef answer(value, text): return text\n")));
    }
  }
  return games;
}

void compare_sources(std::uint8_t choice, std::string_view bytes) {
  static const std::vector<Game> games = echoing_games();
  const auto outcome = [&](Input input) -> std::string {
    try {
      return text_of(solve(games[choice % games.size()], std::move(input), {.threads = 1}));
    } catch (const Error& error) {
      return error.what();
    }
  };
  std::istringstream stream{std::string(bytes)};
  if (outcome(Input::text(std::string(bytes), "in")) != outcome(Input::stream(stream, "in"))) std::abort();
}

}  // namespace
}  // namespace whowins::test

// NOLINTNEXTLINE(*-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const std::string_view bytes(reinterpret_cast<const char*>(data + 2), size - 2);
  if ((data[0] & 128U) != 0) {
    whowins::test::compare_pasted(data[0], data[1], bytes);
  } else if ((data[0] & 64U) != 0) {
    whowins::test::compare_sources(data[1], bytes);
  } else {
    whowins::test::compare_ways(data[0], data[1], bytes);
  }
  return 0;
}
