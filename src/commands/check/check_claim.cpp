// Compares the game's own claim with exact search, and past its reach with itself. The claim runs in this process, so
// it is asked case by case.
#include <utility>

#include "base/text.hpp"
#include "commands/check/claim_flaw.hpp"
#include "commands/check/comparison.hpp"
#include "commands/check/description.hpp"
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
  fault.description = description_of({&sample});
  return {std::move(fault)};
}

// Replaces the finding's counterexample with the smallest that can be found.
void shrink_claim_fault(Finding& finding, Testbed& testbed, oracle::CaseSource& source, bool was_in_order) {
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
  if (was_in_order) return;

  // Shrinking stops where no single change helps, and an input of another kind may be smaller still.
  const UInt end = testbed.steps() + kStepsInOrder;
  while (testbed.steps() < end && !source.order().is_finished() && !testbed.is_late()) {
    if (still_fails(source.next_smaller(*finding.failing_input))) {
      shrink_input();
      return;
    }
  }
}

// Tries each input as the only case of its file.
class FirstCaseChecker {
 public:
  FirstCaseChecker(Testbed& testbed, UInt seed) : testbed_(testbed), source_(testbed, seed), seed_(seed) {
    source_.allows_long_inputs = true;
  }

  // It goes on until this share of the time is spent.
  Finding run(UInt most_inputs, double share_of_time) {
    const Progress progress(testbed_.meter(), [&] {
      return concat(counted(tally_.searched(), "input"), " checked, ", duration_text(testbed_.budget().elapsed()));
    });

    while (!finding_.counterexample && !source_.is_finished() && testbed_.steps() < end_ &&
           tally_.searched() + source_.skipped().too_hard < most_inputs &&
           !testbed_.deadline().stops_at(share_of_time)) {
      if (is_self_test_due()) {
        compare_with_itself();
      } else {
        compare_with_search();
      }
    }

    tally_.catch_up(source_);
    finding_.skipped = source_.skipped();
    finding_.coverage = tally_.coverage(finding_.skipped);
    if (self_test_ && !source_.gave_all()) finding_.coverage.self_consistent = self_test_->consistent();

    if (finding_.counterexample) {
      shrink_claim_fault(finding_, testbed_, source_, was_in_order_);
    } else if (flaw_) {
      finding_.counterexample = counterexample_of(*flaw_, testbed_);
    }
    return std::move(finding_);
  }

 private:
  void compare_with_search() {
    std::optional<Sample> sample = source_.next();
    if (!sample) return;

    ClaimTrial trial = try_claim(testbed_, *sample, source_.allowance());
    if (trial.fault) {
      finding_.counterexample = std::move(trial.fault);
      finding_.failing_input = std::move(sample->input);
      was_in_order_ = source_.was_in_order();
    } else if (trial.is_inconclusive) {
      source_.skip_last();
    } else {
      tally_.add(*sample);
    }
  }

  // Most mistakes are found by search within these steps. After them, the test against itself gets a third.
  [[nodiscard]] bool is_self_test_due() const {
    constexpr UInt kStepsBefore = 5'000'000;
    return !is_self_test_over_ && testbed_.traits().has_claim && testbed_.steps() > kStepsBefore + 3 * self_test_steps_;
  }

  void compare_with_itself() {
    // An input with its right answer says more than a contradiction, so the search goes on for a moment.
    constexpr UInt kStepsAfterAFlaw = 20'000'000;

    if (!self_test_) self_test_.emplace(testbed_.rules(), testbed_.meter(), seed_, testbed_.maker().reserved_sums);
    const UInt steps_before = testbed_.steps();
    flaw_ = self_test_->next();
    self_test_steps_ += 1 + testbed_.steps() - steps_before;

    if (flaw_) {
      flaw_ = shrunk(std::move(*flaw_), *self_test_, testbed_);
      is_self_test_over_ = true;
      if (search_settles(*flaw_)) {
        flaw_.reset();
      } else {
        end_ = testbed_.steps() + kStepsAfterAFlaw;
      }
    }
    source_.forgive_steps();
  }

  // If the search can answer the inputs after all, it has the last word, and shows which of the answers is wrong.
  bool search_settles(const oracle::Flaw& flaw) {
    constexpr UInt kSteps = 40'000'000;

    const oracle::Overtime overtime(testbed_.deadline(), kShrinkTime);
    for (std::size_t k = 0; k <= flaw.later.size() && !finding_.counterexample; ++k) {
      const inputs::MadeInput& input = k == 0 ? flaw.first.input : flaw.later[k - 1].input;
      const std::optional<Sample> sample = testbed_.oracle().answer(input, kSteps);
      if (!sample) return false;

      ClaimTrial trial = try_claim(testbed_, *sample, kSteps);
      if (trial.is_inconclusive) return false;
      finding_.counterexample = std::move(trial.fault);
      if (finding_.counterexample) finding_.failing_input = input;
    }
    return true;
  }

  Testbed& testbed_;
  oracle::CaseSource source_;
  UInt seed_;
  oracle::Tally tally_;
  Finding finding_{.is_of_claim = true};
  bool was_in_order_ = false;  // the failing input came in order of size

  std::optional<oracle::SelfTest> self_test_;
  UInt self_test_steps_ = 0;
  bool is_self_test_over_ = false;
  std::optional<oracle::Flaw> flaw_;
  UInt end_ = kNoLimit;  // in steps
};

}  // namespace

Finding check_claim(Testbed& testbed, UInt seed, UInt most_inputs) {
  // Most mistakes show in a first case, where they are also far cheaper to look for.
  constexpr double kShareOfFirstCases = 0.75;

  if (!testbed.files().earlier_cases_matter()) return FirstCaseChecker(testbed, seed).run(most_inputs, 1);

  Finding first = FirstCaseChecker(testbed, seed).run(most_inputs, kShareOfFirstCases);
  if (first.counterexample) return first;

  Finding later = check_runs(testbed, claim_as_candidate(testbed), seed, most_inputs);
  if (later.counterexample) return later;
  first.coverage.last_case = later.coverage.last_case;
  return first;
}

}  // namespace whowins::commands::check
