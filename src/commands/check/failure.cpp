#include "commands/check/failure.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "commands/check/comparison.hpp"
#include "oracle/shrink.hpp"

namespace whowins::commands::check {
namespace {

class FailureReducer {
 public:
  FailureReducer(Failure& failure, oracle::Testbed& testbed, const Candidate& candidate, UInt search_steps)
      : failure_(failure), testbed_(testbed), candidate_(candidate), search_steps_(search_steps) {}

  Inquiry run() {
    const oracle::Overtime overtime(testbed_.deadline(), kShrinkTime);
    const std::size_t cases = failure_.batch.size();
    if (cases > testbed_.files().fewest_cases() && !isolate()) return {Inquiry::Result::too_many_cases, passed_};

    if (failure_.reply.timed_out() && !failure_.ran_alone) {
      std::optional<Failure> again = run_alone(candidate_, failure_.batch, testbed_);
      if (!again) return {Inquiry::Result::too_many_runs, cases};
      failure_ = std::move(*again);
    }

    drop_cases();
    shrink_cases();
    return {right_answers_hold(failure_.batch, testbed_) ? Inquiry::Result::confirmed
                                                         : Inquiry::Result::claim_was_wrong};
  }

 private:
  // Each smaller input that hangs costs a whole time limit, so only a few may.
  static constexpr int kMostHangs = 6;

  enum class Attempt { fails, passes, not_run };

  // Takes a smaller batch in place of the failure's, if that fails too.
  Attempt narrow(Batch batch) {
    if (hangs_left_ == 0 || testbed_.is_late()) return Attempt::not_run;
    for (std::size_t k = 0; k < batch.size(); ++k) {
      if (!testbed_.files().place(batch[k], std::span(batch).first(k))) return Attempt::not_run;
    }
    if (!testbed_.files().fill(batch)) return Attempt::not_run;

    std::optional<Failure> found = run_alone(candidate_, std::move(batch), testbed_);
    if (!found) return Attempt::passes;
    failure_ = std::move(*found);
    if (failure_.reply.timed_out()) --hangs_left_;
    return Attempt::fails;
  }

  // Tries the suspect cases one by one, as one alone usually fails too. Returns false if the solution was only given
  // more cases than it has time for.
  bool isolate() {
    const bool timed_out = failure_.reply.timed_out();
    // A crash or a hang loses buffered output, so any later case may be the cause. Any case at all may be slow.
    const std::size_t first = timed_out ? 0 : failure_.failing_case;
    const std::size_t end = failure_.reply.failure ? failure_.batch.size() : failure_.failing_case + 1;

    const Seconds began = testbed_.budget().elapsed();
    for (std::size_t k = first; k < end; ++k) {
      const Attempt attempt = narrow({failure_.batch[k]});
      if (attempt == Attempt::fails) return true;
      if (attempt == Attempt::passes && passed_ == k) ++passed_;
    }
    if (!timed_out) return true;

    // If all the cases together take well under the limit when they run apart, it is their company that hangs it.
    return passed_ == end && testbed_.budget().elapsed() - began < candidate_.time_limit / 2;
  }

  // Where no case fails alone, the failure depends on an earlier case, or on the number of this one. This drops ever
  // smaller blocks of the others.
  void drop_cases() {
    for (std::size_t count = std::bit_floor(failure_.batch.size()); count > 0; count /= 2) {
      for (std::size_t first = 0; first < failure_.batch.size();) {
        Batch rest = failure_.batch;
        const std::size_t end = std::min(first + count, rest.size());
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(first), rest.begin() + static_cast<std::ptrdiff_t>(end));
        if (rest.size() < testbed_.files().fewest_cases() || narrow(std::move(rest)) != Attempt::fails) first += count;
      }
    }
  }

  void shrink_cases() {
    // A try starts a process, and a quick program gets through about this many in the time for shrinking.
    constexpr std::size_t kMostTries = 1500;

    for (std::size_t k = 0; k < failure_.batch.size(); ++k) {
      const auto still_fails = [&](const inputs::MadeInput& smaller) {
        if (hangs_left_ == 0) return false;
        std::optional<oracle::Sample> sample = testbed_.oracle().answer(smaller, search_steps_);
        if (!sample && !failure_.batch[k].is_answered) sample = oracle::unanswered(smaller);
        if (!sample) return false;

        Batch batch = failure_.batch;
        batch[k] = std::move(*sample);
        return narrow(std::move(batch)) == Attempt::fails;
      };
      shrink(testbed_, failure_.batch[k].input, kMostTries / failure_.batch.size(), still_fails);
    }
  }

  Failure& failure_;
  oracle::Testbed& testbed_;
  const Candidate& candidate_;
  UInt search_steps_;
  int hangs_left_ = kMostHangs;
  std::size_t passed_ = 0;  // how many of the first cases have passed alone
};

}  // namespace

std::optional<Failure> run_alone(const Candidate& candidate, Batch batch, oracle::Testbed& testbed) {
  const oracle::CaseOrder cases = each_once(batch);
  std::optional<Verdict> verdict =
      verdict_on(candidate, cases, run_cases(candidate, cases, testbed.files().text_of(batch)));
  if (!verdict) return std::nullopt;
  return Failure{std::move(*verdict), std::move(batch)};
}

// This gets its time even if shrinking has used up its own. A smallest input on which the claim differs from a right
// solution is where the claim is most likely to contradict itself.
bool right_answers_hold(std::span<oracle::Sample> samples, oracle::Testbed& testbed) {
  constexpr Seconds kTime{3};

  const oracle::Overtime overtime(testbed.deadline(), kTime);
  oracle::Oracle& oracle = testbed.oracle();
  return std::ranges::all_of(samples, [&](oracle::Sample& sample) {
    if (!sample.is_answered) return true;
    return oracle.confirm(sample) && (sample.is_searched || oracle.survives_self_test(&sample.input));
  });
}

Inquiry look_into(Failure& failure, oracle::Testbed& testbed, const Candidate& candidate, UInt search_steps) {
  return FailureReducer(failure, testbed, candidate, search_steps).run();
}

}  // namespace whowins::commands::check
