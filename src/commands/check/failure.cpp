#include "commands/check/failure.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>
#include <set>

#include "base/text.hpp"
#include "commands/check/comparison.hpp"
#include "oracle/shrink.hpp"

namespace whowins::commands::check {
namespace {

using Tokens = std::vector<std::string_view>;

Tokens tokens_of(std::string_view text, std::size_t most = std::numeric_limits<std::size_t>::max()) {
  constexpr std::string_view kSpace = " \t\r\n\v\f";
  Tokens tokens;
  while (tokens.size() < most) {
    const std::size_t first = text.find_first_not_of(kSpace);
    if (first == std::string_view::npos) break;

    text.remove_prefix(first);
    tokens.push_back(text.substr(0, text.find_first_of(kSpace)));
    text.remove_prefix(tokens.back().size());
  }
  return tokens;
}

std::size_t longest_of(const game::Answer& right) {
  std::size_t longest = right.text.size();
  for (const std::string& other : right.others) longest = std::max(longest, other.size());
  return longest;
}

// How far an output is right.
struct Agreement {
  std::size_t right_cases = 0;
  bool is_whole = false;
};

// One right answer may be the start of another, so this follows every place at which the cases so far can end.
Agreement agreement_of(const Batch& batch, std::string_view output, bool ignores_case) {
  // The right output has fewer tokens than bytes, so this many show a surplus without listing a whole flood.
  std::size_t most_tokens = 0;
  for (const oracle::Sample& sample : batch) most_tokens += longest_of(sample.right) + 1;
  const std::string lowered = ignores_case ? lowercase(output) : "";
  const Tokens printed = tokens_of(ignores_case ? lowered : output, most_tokens);

  std::set<std::size_t> ends{0};
  for (std::size_t done = 0; done < batch.size(); ++done) {
    std::set<std::size_t> next_ends;
    const auto try_text = [&](const std::string& right) {
      const std::string text = ignores_case ? lowercase(right) : right;
      const Tokens wanted = tokens_of(text);
      for (const std::size_t end : ends) {
        const std::span<const std::string_view> rest = std::span(printed).subspan(end);
        if (rest.size() >= wanted.size() && std::ranges::equal(wanted, rest.first(wanted.size())))
          next_ends.insert(end + wanted.size());
      }
    };
    try_text(batch[done].right.text);
    std::ranges::for_each(batch[done].right.others, try_text);
    if (next_ends.empty()) return {done};
    ends = std::move(next_ends);
  }
  return {batch.size(), ends.contains(printed.size())};
}

class FailureReducer {
 public:
  FailureReducer(Failure& failure, oracle::Testbed& testbed, const Candidate& candidate, UInt search_steps)
      : failure_(failure), testbed_(testbed), candidate_(candidate), search_steps_(search_steps) {}

  Inquiry run() {
    const oracle::Overtime overtime(testbed_.deadline(), kShrinkTime);
    const std::size_t cases = failure_.batch.size();
    if (cases > testbed_.files().fewest_cases() && !isolate()) return {Inquiry::Result::too_many_cases, passed_};

    if (failure_.reply.timed_out() && !failure_.ran_alone) {
      std::optional<Failure> again = run_alone(failure_.batch);
      if (!again) return {Inquiry::Result::too_many_runs, cases};
      failure_ = std::move(*again);
    }

    drop_cases();
    shrink_cases();
    return {right_answers_hold() ? Inquiry::Result::confirmed : Inquiry::Result::claim_was_wrong};
  }

 private:
  // Each smaller input that hangs costs a whole time limit, so only a few may.
  static constexpr int kMostHangs = 6;

  enum class Attempt { fails, passes, not_run };

  std::optional<Failure> run_alone(const Batch& batch) {
    return failure_of(batch, run_batch(candidate_, batch, testbed_.files().text_of(batch)));
  }

  // Takes a smaller batch in place of the failure's, if that fails too.
  Attempt narrow(Batch batch) {
    if (hangs_left_ == 0 || testbed_.is_late()) return Attempt::not_run;
    for (std::size_t k = 0; k < batch.size(); ++k) {
      if (!testbed_.files().place(batch[k], std::span(batch).first(k))) return Attempt::not_run;
    }
    if (!testbed_.files().fill(batch)) return Attempt::not_run;

    std::optional<Failure> found = run_alone(batch);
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
        if (!sample) return false;

        Batch batch = failure_.batch;
        batch[k] = std::move(*sample);
        return narrow(std::move(batch)) == Attempt::fails;
      };
      shrink(testbed_, failure_.batch[k].input, kMostTries / failure_.batch.size(), still_fails);
    }
  }

  // Before a solution is accused on the word of the known solution, the search gets a longer try. It does so even if
  // shrinking has used up its time.
  bool right_answers_hold() {
    constexpr Seconds kTime{2};
    const oracle::Overtime overtime(testbed_.deadline(), kTime);
    return std::ranges::all_of(failure_.batch,
                               [&](oracle::Sample& sample) { return testbed_.oracle().confirm(sample); });
  }

  Failure& failure_;
  oracle::Testbed& testbed_;
  const Candidate& candidate_;
  UInt search_steps_;
  int hangs_left_ = kMostHangs;
  std::size_t passed_ = 0;  // how many of the first cases have passed alone
};

}  // namespace

Reply run_batch(const Candidate& candidate, const Batch& batch, std::string_view file) {
  // No right output is padded with this much white space.
  constexpr UInt kMostPadding = UInt{1} << 20;
  // An endless loop prints this much well within a time limit, and a program that only prints too much never does.
  constexpr UInt kFlood = UInt{32} << 20;

  UInt longest = kMostPadding;
  for (const oracle::Sample& sample : batch) longest += 2 * longest_of(sample.right);
  return candidate.run({.input = file, .output_to_keep = longest, .output_limit = std::max(longest, kFlood)});
}

std::optional<Failure> failure_of(const Batch& batch, Reply reply) {
  assert(!batch.empty());
  if (reply.is_inconclusive) return std::nullopt;

  const auto [right_cases, is_whole] = agreement_of(batch, reply.output, /*ignores_case=*/false);
  if (!reply.failure && is_whole) return std::nullopt;

  FailureKind kind = reply.failure.value_or(FailureKind::wrong_answer);
  if (!reply.failure && agreement_of(batch, reply.output, /*ignores_case=*/true).is_whole)
    kind = FailureKind::letter_case;
  return Failure{batch, std::move(reply), kind, std::min(right_cases, batch.size() - 1)};
}

Inquiry look_into(Failure& failure, oracle::Testbed& testbed, const Candidate& candidate, UInt search_steps) {
  return FailureReducer(failure, testbed, candidate, search_steps).run();
}

}  // namespace whowins::commands::check
