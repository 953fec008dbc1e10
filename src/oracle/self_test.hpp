#pragma once

#include <map>
#include <optional>

#include "oracle/large_inputs.hpp"
#include "oracle/refuter.hpp"

namespace whowins::oracle {

/// Tests a claim without any search, by giving the `LargeInputs` to a `Refuter`.
class SelfTest {
 public:
  /// Most positions get a quick look at their first few moves, and some a look at this many.
  static constexpr std::size_t kManyMoves = 20'000;

  /// The rules must have a claim, and count their steps on this meter. `reserved_sums` are as in `InputMaker`.
  SelfTest(game::Rules& rules, Meter& meter, UInt seed, std::map<std::uint32_t, Wide> reserved_sums = {});

  /// Makes one attempt.
  std::optional<Flaw> next();
  /// Makes attempts for about this many steps, or until the meter's work is abandoned.
  std::optional<Flaw> run(UInt steps);
  /// Tests the input that this tape makes. The tape may come from any rules with the same `start`.
  std::optional<Flaw> at(const inputs::Tape& tape, std::size_t most_moves = kManyMoves);

  [[nodiscard]] const InputRange& consistent() const { return refuter_.consistent(); }

 private:
  QuickSolution claim();
  std::optional<Sample> ask(inputs::MadeInput input, UInt steps);

  game::Rules& rules_;
  Meter& meter_;
  inputs::InputMaker maker_;
  LargeInputs inputs_;
  Refuter refuter_;

  std::optional<Flaw> failure_;  // the first error of the claim that has not been reported
  UInt steps_on_quick_looks_ = 0;
  UInt steps_on_long_inputs_ = 0;
  UInt steps_on_many_moves_ = 0;
};

}  // namespace whowins::oracle
