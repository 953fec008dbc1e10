#include <atomic>
#include <exception>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "commands/check/batches.hpp"
#include "commands/check/check.hpp"
#include "oracle/coverage.hpp"

namespace whowins::analysis {
namespace {

class AnswererCheck {
 public:
  AnswererCheck(Oracle& judge, const Answerer& answerer, UInt seed)
      : judge_(judge), answerer_(answerer), batches_(judge, seed), threads_(answerer.threads) {}

  Finding run(UInt most_runs) {
    // Rounds in a row without a single valid input, after which none is expected any more.
    constexpr int kMostIdleRounds = 100;
    const Progress progress(judge_.worker().meter, [&] {
      return concat(counted(coverage_.searched(), "input"), " checked in ", counted(runs_, "run"), ", ",
                    duration_text(judge_.budget().elapsed()));
    });

    for (int idle = 0; !judge_.is_late() && runs_ < most_runs && !batches_.is_finished() && idle < kMostIdleRounds;) {
      std::vector<Batch> round = batches_.next_round();
      idle = round.empty() ? idle + 1 : 0;
      if (const std::optional<Failure> failure = play(round)) return finding(*failure);
      if (!batches_.has_waiting() && !has_gaps_) coverage_.catch_up(batches_.source());
    }
    coverage_.skipped = batches_.source().skipped();
    return {coverage_.report(), coverage_};
  }

 private:
  // Counts each case that passes, and gives back each that was not compared. Returns the first failure that holds up.
  std::optional<Failure> play(std::vector<Batch>& round) {
    const bool runs_alone = threads_ == 1 || round.size() == 1;
    std::vector<std::optional<Reply>> replies = run_all(round);
    std::vector<Sample> left;
    for (std::size_t k = 0; k < round.size(); ++k) {
      Batch& batch = round[k];
      std::size_t passed = replies[k] ? batch.size() : 0;
      if (replies[k] && replies[k]->is_unknown) {
        has_gaps_ = true;
        continue;
      }
      if (std::optional<Failure> failure = replies[k] ? failure_of(batch, std::move(*replies[k])) : std::nullopt) {
        failure->ran_alone = runs_alone;
        const Inquiry inquiry = inquire(*failure);
        if (inquiry.result == Inquiry::Result::confirmed) return failure;
        passed = inquiry.passed;
        for (Sample& sample : batch) sample.was_in_a_slow_run = inquiry.result == Inquiry::Result::too_many_cases;
      }
      for (const Sample& sample : std::span(batch).first(passed)) coverage_.add(sample);
      std::ranges::move(std::span(batch).subspan(passed), std::back_inserter(left));
    }
    batches_.give_back(left);
    coverage_.left_from_slow_runs = batches_.count_from_slow_runs();
    return std::nullopt;
  }

  // The time that this takes is not charged to the search for mistakes.
  Inquiry inquire(Failure& failure) {
    const std::size_t cases = failure.batch.size();
    if (failure.reply.timed_out && cases > batches_.most_cases()) return {Inquiry::Result::too_many_cases};

    Seconds time_left = judge_.time_left();
    const Inquiry inquiry = look_into(failure, judge_, answerer_, batches_.source().allowance());
    if (inquiry.result == Inquiry::Result::confirmed) return inquiry;
    if (inquiry.result == Inquiry::Result::too_many_cases) batches_.keep_well_below(cases);
    if (inquiry.result == Inquiry::Result::too_many_runs) threads_ = std::max(threads_ / 2, 1U);
    // Nor is the run that was cut off. That can happen only a few times, as each makes the runs smaller or fewer.
    if (inquiry.result != Inquiry::Result::claim_was_wrong) time_left += answerer_.time_limit;
    judge_.extend(time_left);
    return inquiry;
  }

  // In parallel. No run starts after an earlier one has failed, or once it is late and something has been checked.
  std::vector<std::optional<Reply>> run_all(const std::vector<Batch>& round) {
    std::vector<std::string> files;
    files.reserve(round.size());
    for (const Batch& batch : round) files.push_back(judge_.file_of(batch));
    std::vector<std::optional<Reply>> replies(round.size());
    std::vector<std::exception_ptr> errors(round.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> has_failed = false;
    const auto work = [&](unsigned /*thread*/) {
      while (!has_failed && (!judge_.is_late() || runs_ + next == 0)) {
        const std::size_t k = next++;
        if (k >= round.size()) return;
        try {
          if (failure_of(round[k], replies[k].emplace(run_batch(answerer_, round[k], files[k])))) has_failed = true;
        } catch (...) {
          errors[k] = std::current_exception();
          has_failed = true;
        }
      }
    };
    {
      const ThreadGroup helpers(static_cast<unsigned>(std::clamp<std::size_t>(round.size(), 1, threads_)) - 1, work);
      work(0);
    }
    for (const std::exception_ptr& error : errors) {
      if (error) std::rethrow_exception(error);
    }
    runs_ += round.size();
    judge_.budget().poll(judge_.worker().meter.describe);
    return replies;
  }

  Finding finding(const Failure& failure) {
    const Reply& reply = failure.reply;
    std::string problem = !reply.failure.empty()     ? concat("The ", answerer_.name, ' ', reply.failure)
                          : failure.only_letter_case ? "The answer differs only in letter case."
                                                     : concat("The ", answerer_.name, " gives a wrong answer.");
    if (failure.batch.size() > 1) {
      problem +=
          judge_.traits().numbers_its_cases
              ? " It takes several cases in one run to show this: does it count the cases, and start each afresh?"
              : " It takes several cases in one run to show this: is something left over from an earlier case?";
    }
    if (!reply.quote.empty()) problem += '\n' + reply.quote;

    const Sample& failing = failure.batch[failure.failing_case];
    Finding found{coverage_.report(), coverage_, failure.failing_case,
                  failing.is_searched ? std::optional(failing.input) : std::nullopt, answers_of(failure.batch)};
    found.report.counterexample = {judge_.file_of(failure.batch), std::string(trimmed(found.right_output)),
                                   std::string(trimmed(reply.output)), problem,
                                   failing.is_searched ? Method::search : Method::claim};
    return found;
  }

  Oracle& judge_;
  const Answerer& answerer_;
  Batches batches_;
  Coverage coverage_;
  unsigned threads_;
  bool has_gaps_ = false;  // some input from the source will never be compared
  UInt runs_ = 0;
};

}  // namespace

Finding check_answerer(Oracle& judge, const Answerer& answerer, UInt seed, UInt most_runs) {
  return AnswererCheck(judge, answerer, seed).run(most_runs);
}

}  // namespace whowins::analysis
