#include "oracle/self_test.hpp"

#include <algorithm>
#include <utility>

#include "oracle/attempt.hpp"

namespace whowins::oracle {

SelfTest::SelfTest(game::Rules& rules, Meter& meter, UInt seed, std::map<std::uint32_t, Wide> reserved_sums)
    : rules_(rules),
      meter_(meter),
      maker_(rules, meter),
      inputs_(maker_, meter, rules.traits(), claim(), seed),
      refuter_(rules, maker_, meter, claim(), seed) {
  maker_.may_leave_out_position = true;
  maker_.reserved_sums = std::move(reserved_sums);
}

QuickSolution SelfTest::claim() {
  return [this](inputs::MadeInput input, UInt steps) { return ask(std::move(input), steps); };
}

std::optional<Sample> SelfTest::ask(inputs::MadeInput input, UInt steps) {
  std::optional<game::Answer> answer = attempt(meter_, steps, [&] {
    try {
      rules_.enter(input.entered);
      return rules_.claim(input.entered, refuse_to_search, game::Ways::first);
    } catch (const game::Overflow&) {
      throw;
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::rules && !failure_) failure_ = Flaw{.first = {input}, .error = error.diagnostic()};
      throw;
    }
  });
  if (!answer) return std::nullopt;
  return Sample{.input = std::move(input), .right = std::move(*answer), .is_searched = false};
}

// A quick look at a short input costs so little that it gets half of the effort. The other two kinds share the rest,
// and grow as that does.
std::optional<Flaw> SelfTest::next() {
  constexpr UInt kValuesOfAShortInput = 60;
  constexpr UInt kStepsForAValue = 30;

  const UInt dear_steps = std::min(steps_on_long_inputs_, steps_on_many_moves_);
  UInt values = kValuesOfAShortInput;
  std::size_t moves = Refuter::kFewMoves;
  UInt* account = &steps_on_quick_looks_;
  if (2 * dear_steps < steps_on_quick_looks_ && dear_steps == steps_on_long_inputs_) {
    values = std::min(kValuesOfAShortInput + steps_on_quick_looks_ / kStepsForAValue, maker_.value_limit());
    account = &steps_on_long_inputs_;
  } else if (2 * dear_steps < steps_on_quick_looks_) {
    moves += at_most(steps_on_quick_looks_ / Refuter::kStepsForAMove, kManyMoves);
    account = &steps_on_many_moves_;
  }

  const UInt steps_before = meter_.steps();
  const std::optional<Sample> sample = inputs_.next(values);
  std::optional<Flaw> flaw = sample ? refuter_.test(*sample, moves) : std::nullopt;
  *account += 1 + meter_.steps() - steps_before;
  return flaw ? flaw : std::exchange(failure_, std::nullopt);
}

std::optional<Flaw> SelfTest::run(UInt steps) {
  const UInt end = meter_.steps() + steps;
  while (meter_.steps() < end && !(meter_.abandoned && meter_.abandoned())) {
    if (std::optional<Flaw> flaw = next()) return flaw;
  }
  return std::nullopt;
}

std::optional<Flaw> SelfTest::at(const inputs::Tape& tape, std::size_t most_moves) {
  failure_.reset();
  inputs::ReplayChooser chooser(tape);
  std::optional<inputs::MadeInput> input = maker_.make_large(chooser);
  const std::optional<Sample> sample = input ? ask(std::move(*input), kStepsForAClaim) : std::nullopt;
  if (!sample) return std::exchange(failure_, std::nullopt);

  // Most flaws show at a quick look, which spares the long one.
  std::optional<Flaw> flaw = refuter_.test(*sample, Refuter::kFewMoves);
  return flaw || most_moves <= Refuter::kFewMoves ? flaw : refuter_.test(*sample, most_moves);
}

}  // namespace whowins::oracle
