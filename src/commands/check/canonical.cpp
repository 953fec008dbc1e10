#include "commands/check/canonical.hpp"

#include "base/text.hpp"
#include "inputs/size_order.hpp"
#include "solve/search/alpha_beta.hpp"

namespace whowins::commands::check {
namespace {

std::optional<Int> value_within(search::Search& search, const inputs::MadeInput& input, Meter& meter, UInt steps) {
  if (!input.entered.has_position) return std::nullopt;
  try {
    return within_steps(meter, steps, [&] {
      search.enter(input.entered);
      return search.value(input.entered.first);
    });
  } catch (const OutOfMemory&) {
    search.forget();
    return std::nullopt;
  } catch (const game::Overflow&) {
    return std::nullopt;
  }
}

// The values of one input without the canonical form and with it.
struct ValuePair {
  Int plain = 0;
  Int merged = 0;
};

// Returns nothing unless both searches finish.
std::optional<ValuePair> search_both_ways(search::Search& plain, search::Search& merged, const inputs::MadeInput& input,
                                          Meter& meter, UInt steps) {
  const std::optional<Int> right = value_within(plain, input, meter, steps);
  const std::optional<Int> found = right ? value_within(merged, input, meter, steps) : std::nullopt;
  if (!found) return std::nullopt;
  return ValuePair{*right, *found};
}

Counterexample canonical_fault(oracle::Testbed& testbed, const inputs::MadeInput& input, ValuePair values) {
  const game::Traits& traits = testbed.traits();
  const auto text = [&](Int value) {
    return traits.unit_values ? traits.words.of(winner_of(value)) : concat("the value ", value);
  };
  return {.input = testbed.files().text_of(input),
          .expected = text(values.plain),
          .actual = text(values.merged),
          .kind = FailureKind::wrong_canonical};
}

}  // namespace

std::optional<Counterexample> refute_canonical(oracle::Testbed& testbed) {
  // A wrong form nearly always shows on tiny inputs, so this gets about 40 ms, and no input more than a fortieth of it.
  constexpr UInt kSteps = 4'000'000;
  constexpr UInt kStepsForOne = 100'000;
  constexpr double kShareOfTime = 0.25;

  if (!testbed.traits().has_canonical) return std::nullopt;
  Meter& meter = testbed.meter();
  const std::unique_ptr<game::Rules> rules = testbed.copy_rules();
  search::AlphaBeta plain(*rules, meter, false);
  search::AlphaBeta merged(*rules, meter, true);

  inputs::SizeOrder order;
  const UInt end = meter.steps() + kSteps;
  while (meter.steps() < end && !order.is_finished() && !testbed.deadline().stops_at(kShareOfTime)) {
    const std::optional<inputs::MadeInput> input = order.next(testbed.maker());
    if (!input) continue;

    const UInt steps_before = meter.steps();
    const std::optional<ValuePair> values = search_both_ways(plain, merged, *input, meter, kStepsForOne);
    order.charge(meter.steps() - steps_before);
    if (values && values->plain != values->merged) return canonical_fault(testbed, *input, *values);
  }
  return std::nullopt;
}

std::optional<Counterexample> refute_canonical_on(oracle::Testbed& testbed, const inputs::MadeInput& input) {
  // The plain search sees more positions than the oracle did, so it gets more steps than the oracle ever has.
  constexpr UInt kSteps = 30'000'000;
  constexpr Seconds kTime{2};

  if (!testbed.traits().has_canonical) return std::nullopt;
  const oracle::Overtime overtime(testbed.deadline(), kTime);
  const std::unique_ptr<game::Rules> rules = testbed.copy_rules();
  search::AlphaBeta plain(*rules, testbed.meter(), false);

  const std::optional<ValuePair> values = search_both_ways(plain, testbed.search(), input, testbed.meter(), kSteps);
  if (!values || values->plain == values->merged) return std::nullopt;
  return canonical_fault(testbed, input, *values);
}

}  // namespace whowins::commands::check
