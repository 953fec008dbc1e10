#include "base/text.hpp"
#include "commands/check/check.hpp"
#include "game/text_feed.hpp"
#include "oracle/coverage.hpp"
#include "oracle/shrink.hpp"

namespace whowins::analysis {
namespace {

// What is wrong with the claim on this sample. Nothing if it is right, or merely slow on a large input.
std::optional<Counterexample> claim_fault(Oracle& judge, const Sample& sample, UInt steps, bool& is_slow) {
  constexpr UInt kTinyInput = 12;
  const bool is_tiny = sample.input.values <= kTinyInput && sample.input.magnitude <= kTinyInput;
  const auto fault = [&](std::string actual, std::string problem) {
    return Counterexample{judge.file_of({&sample, 1}), sample.right.text, std::move(actual), std::move(problem)};
  };
  try {
    const UInt steps_before = judge.steps();
    const std::optional<game::Answer> claimed = judge.by_claim(sample.input.entered, is_tiny ? kStepsForAClaim : steps);
    is_slow = !claimed;
    if (claimed)
      return claimed->text == sample.right.text
                 ? std::nullopt
                 : std::optional(fault(claimed->text, "The claim gives a wrong answer."));
    // It may also have been stopped by our own limits of time or memory, which is no fault of the claim.
    if (is_tiny && judge.steps() - steps_before >= kStepsForAClaim)
      return fault("", concat("The claim does not finish in ", counted(kStepsForAClaim, "step"), '.'));
    return std::nullopt;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    return fault("", concat("The claim fails: ", error.what()));
  }
}

// Shrinks the input, and returns the fault on the smallest that was found.
Counterexample smallest_fault(Oracle& judge, CaseSource& source, MadeInput& input, Counterexample fault) {
  constexpr std::size_t kMostTries = 20'000;
  constexpr UInt kStepsInOrder = 15'000'000;
  const UInt steps = 4 * source.allowance();
  const auto fails = [&](const std::optional<Sample>& sample) {
    bool is_slow = false;
    std::optional<Counterexample> found = sample ? claim_fault(judge, *sample, 20 * steps, is_slow) : std::nullopt;
    if (!found) return false;
    fault = std::move(*found);
    input = sample.value().input;
    return true;
  };
  const auto shrink_input = [&] {
    shrink(judge, input, kMostTries, [&](const MadeInput& smaller) { return fails(judge.answer(smaller, steps)); });
  };
  shrink_input();
  if (source.was_in_order()) return fault;
  // Shrinking stops where no single change helps, and an input of another kind may be smaller still.
  for (const UInt end = judge.steps() + kStepsInOrder;
       judge.steps() < end && !source.order().is_finished() && !judge.is_late();) {
    if (!fails(source.next_smaller(input))) continue;
    shrink_input();
    break;
  }
  return fault;
}

// Each input as the only case of its file, until this share of the time is spent.
Finding check_first_cases(Oracle& judge, UInt seed, UInt most_inputs, double share) {
  CaseSource source(judge, seed);
  Coverage coverage;
  const Progress progress(judge.worker().meter, [&] {
    return concat(counted(coverage.searched(), "input"), " checked, ", duration_text(judge.budget().elapsed()));
  });
  while (!judge.is_past(share) && !source.is_finished() &&
         coverage.searched() + source.skipped().too_hard < most_inputs) {
    std::optional<Sample> sample = source.next();
    if (!sample) continue;
    bool is_slow = false;
    std::optional<Counterexample> fault = claim_fault(judge, *sample, 20 * source.allowance(), is_slow);
    if (!fault) {
      is_slow ? source.skip_last() : coverage.add(*sample);
      continue;
    }
    judge.extend(kShrinkTime);
    coverage.catch_up(source);
    Finding finding{coverage.report(), coverage, 0, std::move(sample->input)};
    finding.report.counterexample = smallest_fault(judge, source, finding.failing_input.value(), std::move(*fault));
    return finding;
  }
  coverage.catch_up(source);
  return {coverage.report(), coverage};
}

// Answers a whole file by the claim, as `solve --by claim` would.
Reply run_claim(Oracle& judge, std::string_view file) {
  Reply reply;
  try {
    game::TextFeed feed(*judge.worker().rules, input::open_text(std::string(file), "<input>"), Cases::usual,
                        judge.budget());
    for (game::Case read; feed.next(read);) {
      const std::optional<game::Answer> claimed = judge.by_claim(read, kStepsForAClaim);
      if (!claimed) return {.is_unknown = true};
      (reply.output += claimed->text) += '\n';
    }
  } catch (const OutOfSteps&) {
    reply.is_unknown = true;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    reply.failure = "fails.";
    reply.quote = error.what();
  }
  return reply;
}

}  // namespace

Finding check_claim(Oracle& judge, UInt seed, UInt most_inputs) {
  constexpr double kShareOfFirstCases = 0.75;
  const bool tries_later_cases = judge.earlier_cases_matter();
  Finding first = check_first_cases(judge, seed, most_inputs, tries_later_cases ? kShareOfFirstCases : 1);
  if (first.report.counterexample || !tries_later_cases) return first;

  const Answerer claim{.run = [&](std::string_view file, std::size_t) { return run_claim(judge, file); },
                       .name = "claim"};
  Finding later = check_answerer(judge, claim, seed, most_inputs);
  if (later.report.counterexample) return later;
  first.coverage.last_case = later.coverage.last_case;
  return {first.coverage.report(), first.coverage};
}

void vet_claim(Oracle& judge, UInt seed) {
  constexpr UInt kSteps = 10'000'000;
  judge.trusts_claim = judge.has_known_solution();
  CaseSource source(judge, ~seed);
  const UInt end = judge.steps() + kSteps;
  while (judge.trusts_claim && judge.steps() < end && !source.is_finished() && !judge.is_past(0.25)) source.next();
}

}  // namespace whowins::analysis
