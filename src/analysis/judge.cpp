#include "analysis/judge.hpp"

#include "analysis/choosers.hpp"
#include "analysis/size_order.hpp"
#include "base/text.hpp"

namespace whowins::analysis {
namespace {

// The constants of the rules must be computed whatever the budget is, but not for ever.
Options for_starting(Options options, std::optional<Seconds> time) {
  constexpr Seconds kLeast{2};
  options.timeout = time ? std::optional(std::max(*time, kLeast)) : std::nullopt;
  return options;
}

std::string on_one_line(std::string_view text) {
  std::string line;
  for (const char c : trimmed(text)) line += c == '\n' ? " / " : std::string(1, c);
  return line;
}

}  // namespace

Judge::Judge(const game::RulesMaker& make_rules, const Options& options, std::optional<Seconds> time)
    : time_(time),
      budget_(for_starting(options, time)),
      worker_(make_rules, budget_),
      maker_(*worker_.rules, worker_.meter) {
  budget_.lift_time_limit();
  worker_.meter.abandoned = [this] { return is_late(); };
}

void Judge::extend(Seconds time) {
  if (time_) time_ = budget_.elapsed() + time;
}

std::optional<game::Answer> Judge::by_search(const MadeInput& input, Word steps) {
  constexpr std::size_t kMostKeptPositions = 1'000'000;
  if (worker_.search->positions() > kMostKeptPositions) worker_.search->forget();
  try {
    return within_steps(worker_.meter, steps, [&] { return worker_.search->answer(input.entered); });
  } catch (const OutOfMemory&) {
    worker_.search->forget();
    return std::nullopt;
  } catch (const Error& error) {
    // Rules are written for inputs that can be searched, and may well overflow on the largest.
    constexpr Word kHuge = Word{1} << 20;
    if (error.kind() != ErrorKind::rules) throw;
    if (input.magnitude > kHuge && error.message().starts_with("overflow")) return std::nullopt;
    throw Error(error.kind(), concat(error.message(), "\n  input: ", in_quotes(on_one_line(input.text))),
                error.location());
  }
}

std::optional<game::Answer> Judge::by_claim(const MadeInput& input, Word steps) {
  try {
    return within_steps(worker_.meter, steps, [&] { return worker_.search->claim(input.entered); });
  } catch (const OutOfMemory&) {
    return std::nullopt;
  }
}

std::optional<Sample> Judge::answer(MadeInput input, Word search_steps) {
  const std::optional<game::Answer> searched = search_steps > 0 ? by_search(input, search_steps) : std::nullopt;
  std::optional<game::Answer> claimed;
  try {
    // Where the search answers, the claim is only being tested, which is not worth long.
    if (trusts_claim) claimed = by_claim(input, searched ? 10 * search_steps : kStepsForAClaim);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    trusts_claim = !searched;
  }
  if (searched && claimed && searched->text != claimed->text) trusts_claim = false;
  if (!searched && !claimed) return std::nullopt;
  return Sample{std::move(input), searched ? *searched : *claimed, searched.has_value()};
}

bool Judge::renumber(Sample& sample, std::uint64_t number) {
  if (std::exchange(sample.input.entered.number, number) == number || !traits().has_answer) return true;
  std::optional<Sample> again = answer(sample.input, sample.is_searched ? kStepsForAClaim : 0);
  if (again) sample = std::move(*again);
  return again.has_value();
}

std::string answers_of(std::span<const Sample> samples) {
  std::string text;
  for (const Sample& sample : samples) (text += sample.right.text) += '\n';
  return text;
}

// What makes `start` call `stop()`, if any short input does.
const std::string& Judge::end_mark() {
  constexpr int kAttempts = 3000;
  if (end_mark_) return *end_mark_;
  const std::function<bool()> abandoned = std::exchange(worker_.meter.abandoned, nullptr);
  SizeOrder order;
  for (int k = 0; k < kAttempts && !order.is_finished() && !end_mark_; ++k) {
    order.next(maker_);
    end_mark_ = maker_.end_mark();
  }
  Rng rng(1);  // the mark may also be a value at a limit
  for (int k = 0; k < kAttempts / 10 && !end_mark_; ++k) {
    RandomChooser chooser(rng, {1, kIntMax}, false);
    maker_.make(chooser);
    end_mark_ = maker_.end_mark();
  }
  worker_.meter.abandoned = abandoned;
  return end_mark_ ? *end_mark_ : end_mark_.emplace();
}

std::string Judge::file_of(std::span<const Sample> samples) {
  std::string text = traits().format == input::CaseFormat::counted ? concat(samples.size(), '\n') : "";
  for (const Sample& sample : samples) text += sample.input.text;
  return traits().format == input::CaseFormat::until_end ? text + end_mark() : text;
}

}  // namespace whowins::analysis
