#include "commands/check/full_runs.hpp"

#include <algorithm>
#include <span>

namespace whowins::commands::check {
namespace {

// These take a fifth of a second, and are spent at most twice in vain.
constexpr UInt kStepsToSearchAFullFile = 20'000'000;

}  // namespace

FullRuns::FullRuns(oracle::Testbed& testbed, const Candidate& candidate, UInt seed)
    : testbed_(testbed), candidate_(candidate), files_(testbed, seed, kStepsToSearchAFullFile) {}

// The first few files are run whatever they cost. After those, they get a third of the effort.
bool FullRuns::is_due(UInt other_effort) const {
  constexpr UInt kHeadStart = 60'000'000;
  constexpr UInt kStepsToRunOnAValue = 10;
  return !files_.is_finished() && !has_warned_ &&
         steps_ + kStepsToRunOnAValue * values_run_ <= kHeadStart + other_effort / 2;
}

std::optional<FullFailure> FullRuns::run_next() {
  const UInt steps_before = testbed_.steps();
  std::optional<oracle::FullFile> file = files_.next();
  steps_ += testbed_.steps() - steps_before;

  if (!file || testbed_.is_late()) return std::nullopt;
  if (!file->is_answered() && (candidate_.needs_right_answers || !candidate_.can_be_stopped)) return std::nullopt;
  if (file->cases.size() > testbed_.files().fewest_cases() && !candidate_.can_be_stopped) return std::nullopt;
  return run(std::move(*file));
}

std::optional<FullFailure> FullRuns::run(oracle::FullFile file) {
  const UInt values = values_in(file.cases);
  values_run_ += values;

  const std::string text = testbed_.files().text_of(file.cases);
  std::optional<Verdict> verdict = verdict_on(candidate_, file.cases, run_cases(candidate_, file.cases, text));
  if (!verdict) {
    if (values > oracle::kMostValuesInAFile) {
      passed_ = {passed_.count + 1, passed_.unanswered + (file.is_answered() ? 0 : 1),
                 std::max<UInt>(passed_.cases, file.cases.size()), std::max(passed_.values, values)};
    }
    return std::nullopt;
  }

  has_warned_ = verdict->reply.failure && !file.is_answered() && !files_.has_judge_limits();
  if (has_warned_) return FullFailure{std::move(file), std::move(*verdict), std::nullopt, true};

  // A smaller file that is only just too slow would say less than this one.
  std::optional<Failure> part = verdict->reply.timed_out() ? std::nullopt : failing_part(file.cases, *verdict);
  if (!part && !verdict->reply.failure) {
    oracle::Sample failing = *file.cases[verdict->failing_case];
    if (!right_answers_hold({&failing, 1}, testbed_)) return std::nullopt;
  }
  return FullFailure{std::move(file), std::move(*verdict), std::move(part)};
}

// Tries the cases up to the first wrong one. A crash may have lost output, so it also tries the last and largest case.
std::optional<Failure> FullRuns::failing_part(const oracle::CaseOrder& cases, const Verdict& verdict) {
  constexpr std::size_t kMostCases = 100;

  const std::size_t end = verdict.failing_case + 1;
  const std::size_t count = std::min(end, kMostCases);
  for (const auto part : {std::span(cases).subspan(end - count, count), std::span(cases).last(1)}) {
    Batch batch;
    for (const oracle::Sample* sample : part) {
      if (oracle::Sample copy = *sample; testbed_.files().place(copy, batch)) batch.push_back(std::move(copy));
    }
    if (batch.empty() || !testbed_.files().fill(batch)) continue;
    if (std::optional<Failure> failure = run_alone(candidate_, std::move(batch), testbed_)) return failure;
  }
  return std::nullopt;
}

}  // namespace whowins::commands::check
