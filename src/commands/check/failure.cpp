#include "commands/check/failure.hpp"

#include "base/text.hpp"
#include "oracle/shrink.hpp"

namespace whowins::analysis {
namespace {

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

class Reducer {
 public:
  Reducer(Failure& failure, Oracle& judge, const Answerer& answerer, UInt search_steps)
      : failure_(failure), judge_(judge), answerer_(answerer), search_steps_(search_steps) {}

  Inquiry run() {
    using enum Inquiry::Result;
    const std::size_t cases = failure_.batch.size();
    judge_.extend(kShrinkTime);
    if (cases > 1 && !isolate()) return {too_many_cases, passed_};

    if (failure_.reply.timed_out && !failure_.ran_alone) {
      std::optional<Failure> again = run_alone(failure_.batch);
      if (!again) return {too_many_runs, cases};
      failure_ = std::move(*again);
    }
    drop_cases();
    shrink_cases();
    return {claim_holds() ? confirmed : claim_was_wrong};
  }

 private:
  // Each smaller input that hangs costs a whole time limit.
  static constexpr int kMostHangs = 6;

  std::optional<Failure> run_alone(const Batch& batch) {
    return failure_of(batch, run_batch(answerer_, batch, judge_.file_of(batch)));
  }

  enum class Attempt { fails, passes, not_run };

  // Takes a smaller batch in place of the failure's, if that fails too.
  Attempt narrow(Batch batch) {
    if (hangs_left_ == 0 || judge_.is_late()) return Attempt::not_run;
    for (std::size_t k = 0; k < batch.size(); ++k) {
      if (!judge_.place(batch[k], std::span(batch).first(k))) return Attempt::not_run;
    }
    std::optional<Failure> found = run_alone(batch);
    if (!found) return Attempt::passes;
    failure_ = std::move(*found);
    hangs_left_ -= failure_.reply.timed_out ? 1 : 0;
    return Attempt::fails;
  }

  // One case alone usually fails too. False if the solution was only given more cases than it has time for.
  bool isolate() {
    const bool timed_out = failure_.reply.timed_out;
    const Clock::time_point began = Clock::now();
    // A crash or a hang loses buffered output, so any later case may be the cause.
    const std::size_t end = failure_.reply.failure.empty() ? failure_.failing_case + 1 : failure_.batch.size();
    for (std::size_t k = timed_out ? 0 : failure_.failing_case; k < end; ++k) {
      const Attempt attempt = narrow({failure_.batch[k]});
      if (attempt == Attempt::fails) return true;
      if (attempt == Attempt::passes && passed_ == k) ++passed_;
    }
    // If the cases are quick one by one, it is their company that hangs the solution.
    return !timed_out || (passed_ == end && Clock::now() - began < answerer_.time_limit / 2);
  }

  // Where no case fails alone, the failure depends on an earlier case, or on the number of this one.
  void drop_cases() {
    for (std::size_t count = std::bit_floor(failure_.batch.size()); count > 0; count /= 2) {
      for (std::size_t first = 0; first < failure_.batch.size();) {
        Batch rest = failure_.batch;
        const auto at = [&](std::size_t k) {
          return rest.begin() + static_cast<std::ptrdiff_t>(std::min(k, rest.size()));
        };
        rest.erase(at(first), at(first + count));
        if (rest.empty() || narrow(std::move(rest)) != Attempt::fails) first += count;
      }
    }
  }

  void shrink_cases() {
    constexpr std::size_t kMostTries = 1500;
    for (std::size_t k = 0; k < failure_.batch.size(); ++k) {
      shrink(judge_, failure_.batch[k].input, kMostTries / failure_.batch.size(), [&](const MadeInput& smaller) {
        std::optional<Sample> sample = hangs_left_ > 0 ? judge_.answer(smaller, search_steps_) : std::nullopt;
        if (!sample) return false;
        Batch batch = failure_.batch;
        batch[k] = std::move(*sample);
        return narrow(std::move(batch)) == Attempt::fails;
      });
    }
  }

  // Before a solution is accused on the word of the claim, the search gets a longer try.
  bool claim_holds() {
    judge_.extend(Seconds(2));
    return std::ranges::all_of(failure_.batch, [&](Sample& sample) { return judge_.confirm(sample); });
  }

  Failure& failure_;
  Oracle& judge_;
  const Answerer& answerer_;
  UInt search_steps_;
  int hangs_left_ = kMostHangs;
  std::size_t passed_ = 0;
};

}  // namespace

Reply run_batch(const Answerer& answerer, const Batch& batch, std::string_view file) {
  // No right output is padded with this much white space.
  std::size_t enough = std::size_t{1} << 20;
  for (const Sample& sample : batch) enough += 2 * sample.right.text.size();
  return answerer.run(file, enough);
}

std::optional<Failure> failure_of(const Batch& batch, Reply reply) {
  if (reply.is_unknown) return std::nullopt;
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

Inquiry look_into(Failure& failure, Oracle& judge, const Answerer& answerer, UInt search_steps) {
  return Reducer(failure, judge, answerer, search_steps).run();
}

}  // namespace whowins::analysis
