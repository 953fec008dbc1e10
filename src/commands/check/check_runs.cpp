// Runs a solution on file after file, a round of them at a time, and compares what it prints with the oracle's answers.
#include <algorithm>
#include <atomic>
#include <exception>
#include <iterator>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "commands/check/batches.hpp"
#include "commands/check/comparison.hpp"
#include "commands/check/failure.hpp"
#include "oracle/tally.hpp"

namespace whowins::commands::check {
namespace {

class RunChecker {
 public:
  RunChecker(oracle::Testbed& testbed, const Candidate& candidate, UInt seed)
      : testbed_(testbed), candidate_(candidate), batches_(testbed, seed), threads_(candidate.threads) {}

  Finding run(UInt most_runs) {
    // After this many rounds in a row without a valid input, which is two million attempts, none is expected any more.
    constexpr int kMostIdleRounds = 100;

    const Progress progress(testbed_.meter(), [&] {
      return concat(counted(tally_.searched(), "input"), " checked in ", counted(runs_, "run"), ", ",
                    duration_text(testbed_.budget().elapsed()));
    });

    int idle_rounds = 0;
    while (runs_ < most_runs && !batches_.is_finished() && idle_rounds < kMostIdleRounds && !testbed_.is_late()) {
      std::vector<Batch> round = batches_.next_round();
      idle_rounds = round.empty() ? idle_rounds + 1 : 0;
      if (const std::optional<Failure> failure = play(round)) return finding_of(*failure);
      if (!batches_.has_waiting() && !has_gaps_) tally_.catch_up(batches_.source());
    }
    return finding_so_far();
  }

 private:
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
      if (std::optional<Failure> failure = reply ? failure_of(batch, std::move(*reply)) : std::nullopt) {
        failure->ran_alone = runs_alone;
        const Inquiry inquiry = inquire(*failure);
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
          replies[k] = run_batch(candidate_, round[k], files[k]);
          if (failure_of(round[k], *replies[k])) has_failed = true;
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
    return finding;
  }

  [[nodiscard]] Finding finding_of(const Failure& failure) const {
    const oracle::Sample& failing = failure.batch[failure.failing_case];
    Finding finding = finding_so_far();
    if (failing.is_searched) finding.failing_input = failing.input;
    finding.right_output = answers_of(failure.batch);

    finding.counterexample = {.input = testbed_.files().text_of(failure.batch),
                              .expected = std::string(trimmed(finding.right_output)),
                              .actual = std::string(trimmed(failure.reply.output)),
                              .judged_by = failing.is_searched ? Method::search : Method::claim,
                              .kind = failure.kind,
                              .detail = failure.reply.detail,
                              .error = failure.reply.error,
                              .cases = failure.batch.size(),
                              .failing_case = failure.failing_case + 1,
                              .quote = failure.reply.quote,
                              .other_right_answers = failing.right.others.size()};
    return finding;
  }

  oracle::Testbed& testbed_;
  const Candidate& candidate_;
  Batches batches_;
  oracle::Tally tally_;
  unsigned threads_;
  bool has_gaps_ = false;  // some input from the source will never be compared
  UInt runs_ = 0;
};

}  // namespace

Finding check_runs(oracle::Testbed& testbed, const Candidate& candidate, UInt seed, UInt most_runs) {
  return RunChecker(testbed, candidate, seed).run(most_runs);
}

}  // namespace whowins::commands::check
