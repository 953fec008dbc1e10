#include "analysis/check.hpp"
#include "analysis/coverage.hpp"
#include "analysis/shrink.hpp"
#include "base/text.hpp"
#include "search/alpha_beta.hpp"

namespace whowins::analysis {
namespace {

// What is wrong with the claim on this sample. Nothing if it is right, or merely slow on a large input.
std::optional<Counterexample> claim_fault(Judge& judge, const Sample& sample, Word steps, bool& is_slow) {
  constexpr Word kTinyInput = 12;
  const bool is_tiny = sample.input.values <= kTinyInput && sample.input.magnitude <= kTinyInput;
  const auto fault = [&](std::string actual, std::string problem) {
    return Counterexample{judge.file_of({&sample, 1}), sample.right.text, std::move(actual), std::move(problem)};
  };
  try {
    const std::optional<game::Answer> claimed = judge.by_claim(sample.input, is_tiny ? kStepsForAClaim : steps);
    is_slow = !claimed;
    if (claimed)
      return claimed->text == sample.right.text
                 ? std::nullopt
                 : std::optional(fault(claimed->text, "The claim gives a wrong answer."));
    if (is_tiny && !judge.is_late())
      return fault("", concat("The claim does not finish in ", counted(kStepsForAClaim, "step"), '.'));
    return std::nullopt;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    return fault("", concat("The claim fails: ", error.what()));
  }
}

}  // namespace

Finding passed(const CheckReport& report) {
  if (report.searched > 0) return {report};
  throw Error(ErrorKind::limit, concat("nothing was checked: ",
                                       report.skipped > 0 ? "every input that was tried is too hard to search"
                                                          : "no valid input was found in time",
                                       hint("let start() accept smaller inputs, or raise --timeout")));
}

Finding check_claim(Judge& judge, Word seed) {
  constexpr std::size_t kMostTries = 20'000;
  CaseSource source(judge, seed);
  Coverage coverage;
  judge.worker().meter.describe = [&] {
    return concat(counted(coverage.searched(), "input"), " checked, ", duration_text(judge.budget().elapsed()));
  };
  while (!judge.is_late() && !source.is_finished()) {
    const std::optional<Sample> sample = source.next();
    if (!sample) continue;
    bool is_slow = false;
    std::optional<Counterexample> fault = claim_fault(judge, *sample, 20 * source.allowance(), is_slow);
    if (!fault) {
      is_slow ? source.skip_last() : coverage.add(*sample);
      continue;
    }
    judge.extend(kShrinkTime);
    const Word steps = 4 * source.allowance();
    shrink(judge, sample->input, kMostTries, [&](const MadeInput& smaller) {
      const std::optional<Sample> answered = judge.answer(smaller, steps);
      const std::optional<Counterexample> found =
          answered ? claim_fault(judge, *answered, 20 * steps, is_slow) : std::nullopt;
      if (found) fault = found;
      return found.has_value();
    });
    coverage.catch_up(source);
    Finding finding{coverage.report()};
    finding.report.counterexample = std::move(fault);
    return finding;
  }
  coverage.catch_up(source);
  return passed(coverage.report());
}

void vet_claim(Judge& judge, Word seed) {
  constexpr Word kSteps = 10'000'000;
  judge.trusts_claim = judge.traits().has_claim;
  CaseSource source(judge, ~seed);
  const Word end = judge.steps() + kSteps;
  while (judge.trusts_claim && judge.steps() < end && !source.is_finished() && !judge.is_past(0.25)) source.next();
}

std::optional<Counterexample> refute_canonical(Judge& judge, const game::RulesMaker& make_rules) {
  constexpr Word kSteps = 4'000'000;
  constexpr Word kStepsForOne = 100'000;
  if (!judge.traits().has_canonical) return std::nullopt;
  Meter& meter = judge.worker().meter;
  const std::unique_ptr<game::Rules> rules = make_rules(meter);
  search::AlphaBeta plain(*rules, meter, false);
  search::AlphaBeta merged(*rules, meter, true);
  const auto value_by = [&](search::Search& search, const game::Case& entered) {
    search.enter(entered);
    return within_steps(meter, kStepsForOne, [&] { return search.value(entered.first); });
  };
  SizeOrder order;
  for (const Word end = judge.steps() + kSteps; judge.steps() < end && !order.is_finished() && !judge.is_past(0.25);) {
    const std::optional<MadeInput> input = order.next(judge.maker());
    if (!input) continue;
    const Word before = judge.steps();
    const std::optional<Int> right = value_by(plain, input->entered);
    const std::optional<Int> found = right ? value_by(merged, input->entered) : std::nullopt;
    order.report(judge.steps() - before, !found);
    if (!right || !found || *right == *found) continue;
    const auto text = [&](Int value) {
      return judge.traits().unit_values ? judge.traits().words.of(winner_of(value)) : concat("the value ", value);
    };
    const Sample sample{*input};
    return Counterexample{
        judge.file_of({&sample, 1}), text(*right), text(*found),
        "canonical() merges positions of different value: the search gives another result with it than without."};
  }
  return std::nullopt;
}

}  // namespace whowins::analysis
