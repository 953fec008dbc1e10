// Compares the game's own claim with exact search. The claim runs in this process, so it is asked case by case.
#include <utility>

#include "base/text.hpp"
#include "commands/check/comparison.hpp"
#include "oracle/shrink.hpp"
#include "oracle/tally.hpp"

namespace whowins::commands::check {
namespace {

using oracle::Sample;
using oracle::Testbed;

// A claim should be far quicker than search. One that takes this many times as long is not waited for.
constexpr UInt kClaimStepsPerSearchStep = 20;

// How the claim fared on one input.
struct ClaimTrial {
  std::optional<Counterexample> fault;
  bool is_inconclusive = false;  // it was too slow on an input that is not tiny, or we stopped it
};

ClaimTrial try_claim(Testbed& testbed, const Sample& sample, UInt search_steps) {
  // On an input with no more values than this, none of them larger, a claim that takes a second is an endless loop.
  constexpr UInt kTiny = 12;

  const bool is_tiny = sample.input.values <= kTiny && sample.input.magnitude <= kTiny;
  const UInt steps = is_tiny ? oracle::kStepsForAClaim : kClaimStepsPerSearchStep * search_steps;
  const UInt steps_before = testbed.steps();

  Counterexample fault;
  try {
    if (const std::optional<game::Answer> claimed = testbed.oracle().by_claim(sample.input.entered, steps)) {
      if (sample.right.accepts(claimed->text)) return {};
      fault = {.actual = claimed->text, .kind = FailureKind::wrong_answer};
    } else {
      // It may also have been stopped by our own limits of time or memory, which is no fault of the claim.
      if (!is_tiny || testbed.steps() - steps_before < steps) return {.is_inconclusive = true};
      fault = {.kind = FailureKind::too_slow, .detail = counted(steps, "step")};
    }
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    fault = {.kind = FailureKind::error, .error = error.diagnostic()};
  }

  fault.input = testbed.files().text_of(sample.input);
  fault.expected = sample.right.text;
  fault.other_right_answers = sample.right.others.size();
  return {std::move(fault)};
}

// Replaces the finding's counterexample with the smallest that can be found.
void shrink_claim_fault(Finding& finding, Testbed& testbed, oracle::CaseSource& source) {
  // A try takes microseconds, so there can be enough of them to shrink a list of thousands.
  constexpr std::size_t kMostTries = 20'000;
  // These take about 0.15 s, which nobody notices.
  constexpr UInt kStepsInOrder = 15'000'000;
  // A smaller input may be harder to search than the one that failed.
  const UInt search_steps = 4 * source.allowance();

  const auto still_fails = [&](const std::optional<Sample>& sample) {
    ClaimTrial trial = sample ? try_claim(testbed, *sample, search_steps) : ClaimTrial();
    if (!trial.fault) return false;
    finding.counterexample = std::move(trial.fault);
    finding.failing_input = sample->input;
    return true;
  };
  const auto shrink_input = [&] {
    shrink(testbed, *finding.failing_input, kMostTries, [&](const inputs::MadeInput& smaller) {
      return still_fails(testbed.oracle().answer(smaller, search_steps));
    });
  };

  const oracle::Overtime overtime(testbed.deadline(), kShrinkTime);
  shrink_input();
  if (source.was_in_order()) return;

  // Shrinking stops where no single change helps, and an input of another kind may be smaller still.
  const UInt end = testbed.steps() + kStepsInOrder;
  while (testbed.steps() < end && !source.order().is_finished() && !testbed.is_late()) {
    if (still_fails(source.next_smaller(*finding.failing_input))) {
      shrink_input();
      return;
    }
  }
}

// Tries each input as the only case of its file, until this share of the time is spent.
Finding check_first_cases(Testbed& testbed, UInt seed, UInt most_inputs, double share_of_time) {
  oracle::CaseSource source(testbed, seed);
  oracle::Tally tally;
  const Progress progress(testbed.meter(), [&] {
    return concat(counted(tally.searched(), "input"), " checked, ", duration_text(testbed.budget().elapsed()));
  });

  Finding finding{.is_of_claim = true};
  while (!finding.counterexample && !source.is_finished() &&
         tally.searched() + source.skipped().too_hard < most_inputs && !testbed.deadline().stops_at(share_of_time)) {
    std::optional<Sample> sample = source.next();
    if (!sample) continue;

    ClaimTrial trial = try_claim(testbed, *sample, source.allowance());
    if (trial.fault) {
      finding.counterexample = std::move(trial.fault);
      finding.failing_input = std::move(sample->input);
    } else if (trial.is_inconclusive) {
      source.skip_last();
    } else {
      tally.add(*sample);
    }
  }

  tally.catch_up(source);
  finding.skipped = source.skipped();
  finding.coverage = tally.coverage(finding.skipped);
  if (finding.counterexample) shrink_claim_fault(finding, testbed, source);
  return finding;
}

}  // namespace

Finding check_claim(Testbed& testbed, UInt seed, UInt most_inputs) {
  // Most mistakes show in a first case, where they are also far cheaper to look for.
  constexpr double kShareOfFirstCases = 0.75;

  if (!testbed.files().earlier_cases_matter()) return check_first_cases(testbed, seed, most_inputs, 1);

  Finding first = check_first_cases(testbed, seed, most_inputs, kShareOfFirstCases);
  if (first.counterexample) return first;

  Finding later = check_runs(testbed, claim_as_candidate(testbed), seed, most_inputs);
  if (later.counterexample) return later;
  first.coverage.last_case = later.coverage.last_case;
  return first;
}

}  // namespace whowins::commands::check
