// Runs a solution on file after file, a round of them at a time, and compares what it prints with the oracle's answers.
#include <algorithm>
#include <atomic>
#include <exception>
#include <iterator>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "commands/check/batches.hpp"
#include "commands/check/comparison.hpp"
#include "commands/check/description.hpp"
#include "commands/check/failure.hpp"
#include "commands/check/full_runs.hpp"
#include "oracle/tally.hpp"

namespace whowins::commands::check {
namespace {

// After this many runs the smallest inputs have all been tried.
constexpr UInt kRunsOfTheSmallest = 48;

class RunChecker {
 public:
  /// If there is a `larger` input, it tries only those that are smaller.
  RunChecker(oracle::Testbed& testbed, const Candidate& candidate, UInt seed, const inputs::MadeInput* larger = nullptr)
      : testbed_(testbed),
        candidate_(candidate),
        seed_(seed),
        batches_(testbed, seed, larger),
        is_bounded_(larger != nullptr),
        threads_(candidate.threads) {}

  Finding run(UInt most_runs) {
    // After this many rounds in a row without a valid input, which is two million attempts, none is expected any more.
    const int most_idle_rounds = is_bounded_ ? 1 : 100;

    const Progress progress(testbed_.meter(), [&] {
      return concat(counted(tally_.searched(), "input"), " checked in ", counted(runs_, "run"), ", ",
                    duration_text(testbed_.budget().elapsed()));
    });

    int idle_rounds = 0;
    while (runs_ < most_runs && !batches_.is_finished() && idle_rounds < most_idle_rounds && !testbed_.is_late()) {
      std::vector<Batch> round = batches_.next_round();
      idle_rounds = round.empty() ? idle_rounds + 1 : 0;
      if (const std::optional<Failure> failure = play(round)) return finding_of(*failure);
      if (!batches_.has_waiting() && !has_gaps_) tally_.catch_up(batches_.source());

      const bool is_due = has_full_runs() && full_runs().is_due(other_effort());
      if (std::optional<Finding> finding = is_due ? run_a_full_file() : std::nullopt) return std::move(*finding);
    }

    // A solution that is right on every case may still be too slow for the most cases.
    while (batches_.is_finished() && has_full_runs() && full_runs().has_many_cases_left() && !testbed_.is_late()) {
      if (std::optional<Finding> finding = run_a_full_file()) return std::move(*finding);
    }
    return finding_so_far();
  }

 private:
  // The claim runs in steps and not in time, so a full file would say nothing new about it.
  [[nodiscard]] bool has_full_runs() const { return !is_bounded_ && !candidate_.is_claim; }
  FullRuns& full_runs() { return full_runs_ ? *full_runs_ : full_runs_.emplace(testbed_, candidate_, seed_); }
  UInt other_effort() { return testbed_.steps() - full_runs().steps() + kStepsForARun * runs_; }

  std::optional<Finding> run_a_full_file() {
    std::optional<FullFailure> failure = full_runs().run_next();
    batches_.source().forgive_steps();
    if (!failure) return std::nullopt;

    if (failure->part) {
      const bool is_confirmed = inquire(*failure->part).result == Inquiry::Result::confirmed;
      return is_confirmed ? std::optional(finding_of(*failure->part)) : std::nullopt;
    }
    Finding finding = finding_of(failure->file.cases, failure->verdict);
    finding.is_at_the_limits = true;
    if (!failure->is_only_a_warning) return finding;

    warning_ = std::move(finding.counterexample);
    if (failure->verdict.reply.timed_out()) testbed_.deadline().postpone(candidate_.time_limit);
    return std::nullopt;
  }

  // Counts each case that passes, and gives back each that was not compared. Returns the first failure that holds up.
  std::optional<Failure> play(std::vector<Batch>& round) {
    const bool runs_alone = threads_ == 1 || round.size() == 1;
    std::vector<std::optional<Reply>> replies = run_all(round);

    std::vector<oracle::Sample> not_compared;
    for (std::size_t k = 0; k < round.size(); ++k) {
      Batch& batch = round[k];
      std::optional<Reply>& reply = replies[k];
      if (reply && reply->is_inconclusive) {
        has_gaps_ = true;
        continue;
      }

      std::size_t passed = reply ? batch.size() : 0;
      std::optional<Verdict> verdict =
          reply ? verdict_on(candidate_, each_once(batch), std::move(*reply)) : std::nullopt;
      if (verdict) {
        Failure failure{std::move(*verdict), batch, runs_alone};
        const Inquiry inquiry = inquire(failure);
        if (inquiry.result == Inquiry::Result::confirmed) return failure;
        passed = inquiry.passed;
        for (oracle::Sample& sample : batch)
          sample.was_in_a_slow_run = inquiry.result == Inquiry::Result::too_many_cases;
      }

      for (const oracle::Sample& sample : std::span(batch).first(passed)) tally_.add(sample);
      std::ranges::move(std::span(batch).subspan(passed), std::back_inserter(not_compared));
    }

    batches_.give_back(not_compared);
    return std::nullopt;
  }

  // Looks into a failure. If it was our own doing, the runs from now on are smaller or fewer at a time.
  Inquiry inquire(Failure& failure) {
    // Another run of this round has already shown that there were too many cases.
    const std::size_t cases = failure.batch.size();
    if (failure.reply.timed_out() && cases > batches_.most_cases()) return {Inquiry::Result::too_many_cases};

    started_far_ = std::ranges::any_of(failure.batch, [](const oracle::Sample& sample) { return sample.is_far; });
    const Inquiry inquiry = look_into(failure, testbed_, candidate_, batches_.source().allowance());
    switch (inquiry.result) {
      case Inquiry::Result::confirmed:
      case Inquiry::Result::claim_was_wrong: return inquiry;
      case Inquiry::Result::too_many_cases: batches_.keep_well_below(cases); break;
      case Inquiry::Result::too_many_runs: threads_ = std::max(threads_ / 2, 1U); break;
    }

    // The run that was cut off is not charged to the check. That happens only a few times, as the runs keep shrinking.
    testbed_.deadline().postpone(candidate_.time_limit);
    return inquiry;
  }

  // Runs the batches in parallel, and leaves a reply empty if its run never started. No run starts after an earlier one
  // has failed, or once it is late and something has been run.
  std::vector<std::optional<Reply>> run_all(const std::vector<Batch>& round) {
    std::vector<std::string> files;
    files.reserve(round.size());
    for (const Batch& batch : round) files.push_back(testbed_.files().text_of(batch));

    std::vector<std::optional<Reply>> replies(round.size());
    std::vector<std::exception_ptr> errors(round.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> has_failed = false;
    const auto work = [&](unsigned /*thread*/) {
      while (!has_failed && (runs_ + next == 0 || !testbed_.is_late())) {
        const std::size_t k = next++;
        if (k >= round.size()) return;
        try {
          const oracle::CaseOrder cases = each_once(round[k]);
          replies[k] = run_cases(candidate_, cases, files[k]);
          if (verdict_on(candidate_, cases, *replies[k])) has_failed = true;
        } catch (...) {
          errors[k] = std::current_exception();
          has_failed = true;
        }
      }
    };
    {
      const auto threads = static_cast<unsigned>(std::clamp<std::size_t>(round.size(), 1, threads_));
      const ThreadGroup other_threads(threads - 1, work);
      work(0);
    }

    for (const std::exception_ptr& error : errors) {
      if (error) std::rethrow_exception(error);
    }
    runs_ += round.size();
    testbed_.budget().poll(testbed_.meter().describe);
    return replies;
  }

  [[nodiscard]] Finding finding_so_far() const {
    Finding finding{.skipped = batches_.source().skipped(),
                    .is_of_claim = candidate_.is_claim,
                    .cases_are_numbered = testbed_.traits().numbers_its_cases,
                    .fewest_cases = testbed_.files().fewest_cases()};
    finding.coverage = tally_.coverage(finding.skipped);
    finding.coverage.not_compared = batches_.count_from_slow_runs();
    finding.warning = warning_;
    if (full_runs_) finding.coverage.at_the_limits = full_runs_->passed();
    return finding;
  }

  [[nodiscard]] Finding finding_of(const Failure& failure) const {
    Finding finding = finding_of(each_once(failure.batch), failure);
    if (!started_far_) finding.far_input.reset();
    return finding;
  }

  [[nodiscard]] Finding finding_of(const oracle::CaseOrder& cases, const Verdict& verdict) const {
    const oracle::Sample& failing = *cases[verdict.failing_case];
    const bool is_answered = std::ranges::all_of(cases, &oracle::Sample::is_answered);

    Finding finding = finding_so_far();
    if (failing.is_searched) finding.failing_input = failing.input;
    if (runs_ < kRunsOfTheSmallest) finding.far_input = failing.input;
    if (is_answered) finding.right_output = answers_of(cases);

    finding.counterexample = {.input = testbed_.files().text_of(cases),
                              .expected = std::string(trimmed(finding.right_output)),
                              .actual = std::string(trimmed(verdict.reply.output)),
                              .judged_by = failing.is_searched ? Method::search : Method::claim,
                              .kind = verdict.kind,
                              .detail = verdict.reply.detail,
                              .error = verdict.reply.error,
                              .cases = cases.size(),
                              .failing_case = verdict.failing_case + 1,
                              .quote = verdict.reply.quote,
                              .other_right_answers = failing.right.others.size(),
                              .has_expected = is_answered,
                              .description = description_of(cases)};
    finding.counterexample->layout_may_differ = may_misread_lines(*finding.counterexample);
    return finding;
  }

  // A program that reads other lines than these crashes or waits at once, or is right only by chance.
  [[nodiscard]] bool may_misread_lines(const Counterexample& found) const {
    constexpr UInt kVeryFirstInputs = 5;

    const bool has_several_values = trimmed(found.input).find_first_of(" \n") != std::string_view::npos;
    if (candidate_.is_claim || !has_several_values || found.kind == FailureKind::letter_case) return false;
    return tally_.searched() < (found.kind == FailureKind::wrong_answer ? 1 : kVeryFirstInputs);
  }

  oracle::Testbed& testbed_;
  const Candidate& candidate_;
  UInt seed_;
  Batches batches_;
  bool is_bounded_;
  std::optional<FullRuns> full_runs_;  // they are planned when they are first wanted
  std::optional<Counterexample> warning_;
  oracle::Tally tally_;
  unsigned threads_;
  bool has_gaps_ = false;    // some input from the source will never be compared
  bool started_far_ = true;  // the last failure that was looked into had an aimed or a large input
  UInt runs_ = 0;
};

}  // namespace

Finding check_runs(oracle::Testbed& testbed, const Candidate& candidate, UInt seed, UInt most_runs) {
  Finding finding = RunChecker(testbed, candidate, seed).run(most_runs);
  if (!finding.far_input) return finding;

  // The limits are tried early, and shrinking stops where no single change helps. A small input may still fail too.
  const oracle::Overtime overtime(testbed.deadline(), kShrinkTime);
  Finding smaller = RunChecker(testbed, candidate, seed, &*finding.far_input).run(kRunsOfTheSmallest);
  return smaller.counterexample ? smaller : finding;
}

}  // namespace whowins::commands::check
