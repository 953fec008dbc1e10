// Any text must be refused with a place, or compile to rules that run without a crash or a hang.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "backend/vm/file_rules.hpp"
#include "solve/search/solve_cases.hpp"

namespace whowins::test {
namespace {

// Answers every read with something small, which takes the rules further than a mutated input would.
class SmallFeed final : public game::Feed {
 public:
  Int number(const game::Field& /*field*/, game::Bounds bounds) override {
    return std::max(bounds.lo, std::min<Int>(bounds.hi, 1 + ++reads_ % 3));
  }
  void list(const game::Field& field, UInt length, game::Bounds bounds, bool /*distinct*/,
            game::Numbers& values) override {
    while (values.size() < std::min(length, kLongest)) values.push_back(number(field, bounds));
  }
  std::string word(const game::Field& /*field*/, std::string_view letters, game::Bounds /*length*/) override {
    return std::string(letters.substr(0, kLongest));
  }
  std::size_t choice(const game::Field& /*field*/, std::span<const std::string> words) override {
    if (words.empty()) throw Error(ErrorKind::input, "no word can be read");
    return words.size() / 2;
  }
  void edges(const game::Field& /*field*/, Int /*vertices*/, UInt count, bool /*tree*/, game::Numbers& ends) override {
    ends.resize(2 * std::min(count, kLongest));
    for (std::size_t k = 0; k < ends.size(); ++k) ends[k] = static_cast<Int>((k + 1) / 2 + 1);
  }
  void limit_sum(std::uint32_t /*place*/, Int /*value*/, Int /*most*/) override {}
  void note(game::Layout /*layout*/) override {}

 private:
  static constexpr UInt kLongest = 16;
  Int reads_ = 0;
};

void compile_and_run(std::string_view source) {
  constexpr UInt kSteps = 50'000;
  const auto code = vm::compile(lang::compile("fuzz.game", source));
  Budget budget({.max_memory = 24 << 20});
  search::Worker worker({[&](Meter& meter) {
                          meter.allow(kSteps);
                          return vm::make_rules(code, meter);
                        }},
                        budget);
  SmallFeed feed;
  game::Case read;
  for (const game::Purpose purpose : {game::Purpose::everything, game::Purpose::claim_alone}) {
    if (worker.rules->start(feed, read, purpose) != game::Started::valid) return;
    if (worker.rules->traits().has_claim) worker.search->claim(read);
    if (read.has_position) worker.search->answer(read);
    ++read.number;
  }
}

}  // namespace
}  // namespace whowins::test

// NOLINTNEXTLINE(*-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    whowins::test::compile_and_run({reinterpret_cast<const char*>(data), size});
  } catch (const whowins::Error& error) {
    if (error.kind() == whowins::ErrorKind::rules && (error.location().line == 0 || error.location().column == 0)) {
      std::cerr << "an error without a place: " << error.what() << '\n';
      std::abort();
    }
  }
  return 0;
}
