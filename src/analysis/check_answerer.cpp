#include <atomic>
#include <exception>

#include "analysis/check.hpp"
#include "analysis/coverage.hpp"
#include "analysis/shrink.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"

namespace whowins::analysis {
namespace {

// Judges limit the number of cases and their total size, and rules do not say how. These stay below any usual limit.
constexpr std::size_t kMostCasesInARun = 100;
constexpr Word kMostValuesInARun = 1000;
// Fixed, so that what is found does not depend on the number of threads.
constexpr std::size_t kRunsInARound = 12;
// Each smaller input that hangs costs a whole time limit.
constexpr int kMostHangs = 6;

using Batch = std::vector<Sample>;

std::vector<std::string_view> tokens_of(std::string_view text, std::size_t most = ~std::size_t{0}) {
  constexpr std::string_view kSpace = " \t\r\n\v\f";
  std::vector<std::string_view> tokens;
  for (std::size_t first = 0;
       tokens.size() < most && (first = text.find_first_not_of(kSpace)) != std::string_view::npos;) {
    text.remove_prefix(first);
    tokens.push_back(text.substr(0, text.find_first_of(kSpace)));
    text.remove_prefix(tokens.back().size());
  }
  return tokens;
}

struct Failure {
  Batch batch;
  Reply reply;
  std::size_t failing_case = 0;
  bool only_letter_case = false;
};

std::optional<Failure> failure_of(const Batch& batch, Reply reply) {
  const std::string expected = answers_of(batch);
  const std::size_t most = expected.size();  // more tokens than it has, and far fewer than a flood
  const std::vector<std::string_view> printed = tokens_of(reply.output, most);
  std::size_t at = 0;
  std::size_t right = 0;
  for (; right < batch.size(); ++right) {
    const std::vector<std::string_view> wanted = tokens_of(batch[right].right.text);
    if (at + wanted.size() > printed.size() ||
        !std::ranges::equal(wanted, std::span(printed).subspan(at, wanted.size())))
      break;
    at += wanted.size();
  }
  if (reply.failure.empty() && right == batch.size() && at == printed.size()) return std::nullopt;
  const bool only_letter_case =
      reply.failure.empty() && tokens_of(lowercase(reply.output), most) == tokens_of(lowercase(expected));
  return Failure{batch, std::move(reply), std::min(right, batch.size() - 1), only_letter_case};
}

class AnswererCheck {
 public:
  AnswererCheck(Judge& judge, const Answerer& answerer, Word seed)
      : judge_(judge), answerer_(answerer), source_(judge, seed, judge.takes_many_cases() ? 2000 : 200'000) {}

  Finding run(Word most_runs) {
    judge_.worker().meter.describe = [&] {
      return concat(counted(coverage_.searched(), "input"), " checked in ", counted(runs_, "run"), ", ",
                    duration_text(judge_.budget().elapsed()));
    };
    for (int idle = 0; !judge_.is_late() && runs_ < most_runs && !source_.is_finished() && idle < 100;) {
      const std::vector<Batch> round = next_round();
      idle = round.empty() ? idle + 1 : 0;
      const std::vector<std::optional<Reply>> replies = run_all(round);
      for (std::size_t k = 0; k < round.size() && replies[k]; ++k) {
        std::optional<Failure> failure = failure_of(round[k], replies[k].value_or(Reply()));
        if (failure) {
          if (reduce(*failure)) return finding(*failure);
          is_exact_ = false;  // it did not hold up, and the rest of its round is lost
          break;
        }
        for (const Sample& sample : round[k]) coverage_.add(sample);
      }
      is_exact_ &= std::ranges::all_of(replies, [](const auto& reply) { return reply.has_value(); });
      if (is_exact_) coverage_.catch_up(source_);
    }
    return passed(coverage_.report());
  }

 private:
  // Whether another input may be sought for this round.
  [[nodiscard]] bool can_draw() const { return attempts_left_ > 0 && !judge_.is_late() && !source_.is_finished(); }

  std::vector<Batch> next_round() {
    constexpr int kMostAttempts = 20'000;
    std::vector<Batch> round;
    for (attempts_left_ = kMostAttempts; round.size() < kRunsInARound && can_draw();) {
      ++planned_;
      // The first runs are single and small. Then every fourth is past the search, and a few of those at the limits.
      const bool is_large = judge_.trusts_claim && planned_ > 2 * kRunsInARound && planned_ % 4 == 0;
      Batch batch = is_large ? large_batch() : small_batch();
      if (!batch.empty()) round.push_back(std::move(batch));
    }
    return round;
  }

  Batch large_batch() {
    --attempts_left_;
    Batch batch;
    if (std::optional<Sample> sample = source_.next_large(planned_ % 48 == 0 || planned_ == 32))
      batch.push_back(std::move(*sample));
    return batch;
  }

  Batch small_batch() {
    const std::size_t wanted =
        judge_.takes_many_cases() ? std::clamp<std::size_t>(planned_ * planned_ / 4, 1, most_cases_) : 1;
    Batch batch;
    for (Word values = 0; batch.size() < wanted && values < kMostValuesInARun && can_draw(); --attempts_left_) {
      std::optional<Sample> sample = source_.next();
      if (!sample) continue;
      if (!judge_.renumber(*sample, batch.size() + 1)) {
        source_.skip_last();
        continue;
      }
      values += sample->input.values;
      batch.push_back(std::move(*sample));
    }
    return batch;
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
          if (failure_of(round[k], replies[k].emplace(answerer_.run(files[k])))) has_failed = true;
        } catch (...) {
          errors[k] = std::current_exception();
          has_failed = true;
        }
      }
    };
    {
      const Helpers helpers(std::min<unsigned>(answerer_.threads, kRunsInARound) - 1, work);
      work(0);
    }
    for (const std::exception_ptr& error : errors) {
      if (error) std::rethrow_exception(error);
    }
    runs_ += round.size();
    judge_.budget().poll(judge_.worker().meter.describe);
    return replies;
  }

  std::optional<Failure> attempt(Batch batch) {
    for (std::size_t k = 0; k < batch.size(); ++k) {
      if (!judge_.renumber(batch[k], k + 1)) return std::nullopt;
    }
    return failure_of(batch, answerer_.run(judge_.file_of(batch)));
  }

  // Leaves as few and as small cases as still fail. False if the failure turns out to be none.
  bool reduce(Failure& failure) {
    const Seconds time_left = judge_.time_left();
    judge_.extend(kShrinkTime);
    hangs_left_ = kMostHangs;
    if (isolate(failure)) {
      drop_cases(failure);
      shrink_cases(failure);
      if (is_confirmed(failure)) return true;
    }
    judge_.extend(time_left);
    return false;
  }

  // Takes a smaller batch in place of the failure's, if that fails too.
  bool narrow(Failure& failure, Batch batch) {
    std::optional<Failure> found = hangs_left_ > 0 && !judge_.is_late() ? attempt(std::move(batch)) : std::nullopt;
    if (!found) return false;
    failure = std::move(*found);
    hangs_left_ -= failure.reply.timed_out ? 1 : 0;
    return true;
  }

  // One case alone usually fails too. False if the solution was only given more cases than it has time for.
  bool isolate(Failure& failure) {
    const std::size_t cases = failure.batch.size();
    if (cases == 1) return true;
    const Clock::time_point began = Clock::now();
    // A crash or a hang loses buffered output, so any later case may be the cause.
    const std::size_t end = failure.reply.failure.empty() ? failure.failing_case + 1 : cases;
    for (std::size_t k = failure.reply.timed_out ? 0 : failure.failing_case; k < end; ++k) {
      if (narrow(failure, {failure.batch[k]})) return true;
    }
    if (!failure.reply.timed_out || (!judge_.is_late() && Clock::now() - began < answerer_.time_limit / 2)) return true;
    most_cases_ = std::max<std::size_t>(cases / 4, 1);
    return false;
  }

  void shrink_cases(Failure& failure) {
    constexpr std::size_t kMostTries = 1500;
    for (std::size_t k = 0; k < failure.batch.size(); ++k) {
      shrink(judge_, failure.batch[k].input, kMostTries / failure.batch.size(), [&](const MadeInput& smaller) {
        std::optional<Sample> sample = hangs_left_ > 0 ? judge_.answer(smaller, source_.allowance()) : std::nullopt;
        if (!sample) return false;
        Batch batch = failure.batch;
        batch[k] = std::move(*sample);
        return narrow(failure, std::move(batch));
      });
    }
  }

  // Before a solution is accused on the word of the claim, the search gets a longer try.
  bool is_confirmed(Failure& failure) {
    constexpr Word kSteps = 20'000'000;
    judge_.extend(Seconds(2));
    for (Sample& sample : failure.batch) {
      if (sample.is_searched) continue;
      if (std::optional<Sample> again = judge_.answer(sample.input, kSteps)) sample = std::move(*again);
      if (!judge_.trusts_claim) return false;
    }
    return true;
  }

  // Where no case fails alone, the solution carries something over from an earlier one.
  void drop_cases(Failure& failure) {
    for (std::size_t count = std::bit_floor(failure.batch.size()); count > 0; count /= 2) {
      for (std::size_t first = 0; first < failure.batch.size();) {
        Batch rest = failure.batch;
        const auto at = [&](std::size_t k) {
          return rest.begin() + static_cast<std::ptrdiff_t>(std::min(k, rest.size()));
        };
        rest.erase(at(first), at(first + count));
        if (rest.empty() || !narrow(failure, std::move(rest))) first += count;
      }
    }
  }

  Finding finding(const Failure& failure) {
    std::string problem = !failure.reply.failure.empty() ? "The solution " + failure.reply.failure
                          : failure.only_letter_case     ? "The answer differs only in letter case."
                                                         : "The solution gives a wrong answer.";
    if (failure.batch.size() > 1)
      problem += " It takes several cases in one run to show this: is something left over from an earlier case?";
    const Sample& failing = failure.batch[failure.failing_case];
    Finding found{coverage_.report(), failure.failing_case,
                  failing.is_searched ? std::optional(failing.input) : std::nullopt};
    found.report.counterexample = {judge_.file_of(failure.batch), std::string(trimmed(answers_of(failure.batch))),
                                   std::string(trimmed(failure.reply.output)), problem,
                                   failing.is_searched ? Method::search : Method::claim};
    return found;
  }

  Judge& judge_;
  const Answerer& answerer_;
  CaseSource source_;
  Coverage coverage_;
  bool is_exact_ = true;  // every input from the source has been run
  int attempts_left_ = 0;
  int hangs_left_ = 0;
  Word runs_ = 0;
  std::size_t planned_ = 0;
  std::size_t most_cases_ = kMostCasesInARun;
};

}  // namespace

Finding check_answerer(Judge& judge, const Answerer& answerer, Word seed, Word most_runs) {
  return AnswererCheck(judge, answerer, seed).run(most_runs);
}

}  // namespace whowins::analysis
