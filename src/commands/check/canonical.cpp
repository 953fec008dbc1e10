#include "base/text.hpp"
#include "commands/check/check.hpp"
#include "inputs/size_order.hpp"
#include "solve/search/alpha_beta.hpp"

namespace whowins::analysis {
namespace {

std::optional<Int> value_within(Oracle& judge, search::Search& search, const MadeInput& input, UInt steps) {
  try {
    return within_steps(judge.worker().meter, steps, [&] {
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

std::optional<Counterexample> canonical_fault(Oracle& judge, const MadeInput& input, std::optional<Int> right,
                                              std::optional<Int> found) {
  if (!right || !found || *right == *found) return std::nullopt;
  const auto text = [&](Int value) {
    return judge.traits().unit_values ? judge.traits().words.of(winner_of(value)) : concat("the value ", value);
  };
  const Sample sample{input};
  return Counterexample{
      judge.file_of({&sample, 1}), text(*right), text(*found),
      "canonical() merges positions of different value: the search gives another result with it than without."};
}

}  // namespace

std::optional<Counterexample> refute_canonical(Oracle& judge, const game::RulesMaker& make_rules) {
  constexpr UInt kSteps = 4'000'000;
  constexpr UInt kStepsForOne = 100'000;
  if (!judge.traits().has_canonical) return std::nullopt;
  Meter& meter = judge.worker().meter;
  const std::unique_ptr<game::Rules> rules = make_rules(meter);
  search::AlphaBeta plain(*rules, meter, false);
  search::AlphaBeta merged(*rules, meter, true);
  SizeOrder order;
  for (const UInt end = judge.steps() + kSteps; judge.steps() < end && !order.is_finished() && !judge.is_past(0.25);) {
    const std::optional<MadeInput> input = order.next(judge.maker());
    if (!input) continue;
    const UInt before = judge.steps();
    const std::optional<Int> right = value_within(judge, plain, *input, kStepsForOne);
    const std::optional<Int> found = right ? value_within(judge, merged, *input, kStepsForOne) : std::nullopt;
    order.report(judge.steps() - before, !found);
    if (std::optional<Counterexample> fault = canonical_fault(judge, *input, right, found)) return fault;
  }
  return std::nullopt;
}

std::optional<Counterexample> refute_canonical(Oracle& judge, const game::RulesMaker& make_rules,
                                               const MadeInput& input) {
  constexpr UInt kSteps = 30'000'000;
  if (!judge.traits().has_canonical) return std::nullopt;
  judge.extend(Seconds(2));
  const std::unique_ptr<game::Rules> rules = make_rules(judge.worker().meter);
  search::AlphaBeta plain(*rules, judge.worker().meter, false);
  const std::optional<Int> right = value_within(judge, plain, input, kSteps);
  return canonical_fault(judge, input, right,
                         right ? value_within(judge, *judge.worker().search, input, kSteps) : std::nullopt);
}

}  // namespace whowins::analysis
