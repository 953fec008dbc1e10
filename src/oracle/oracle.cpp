#include "oracle/oracle.hpp"

#include "base/text.hpp"
#include "inputs/random_chooser.hpp"
#include "inputs/size_order.hpp"

namespace whowins::analysis {
namespace {

// The constants of the rules must be computed whatever the budget is, but not for ever.
Options for_starting(Options options, std::optional<Seconds> time) {
  constexpr Seconds kLeast{2};
  options.timeout = time ? std::optional(std::max(*time, kLeast)) : std::nullopt;
  return options;
}

}  // namespace

Oracle::Oracle(const search::Setup& setup, const Options& options, std::optional<Seconds> time)
    : time_(time),
      budget_(for_starting(options, time)),
      worker_(setup, budget_),
      maker_(*worker_.rules, worker_.meter) {
  budget_.lift_time_limit();
  worker_.meter.abandoned = [this] { return is_late(); };
}

void Oracle::extend(Seconds time) {
  if (time_) time_ = budget_.elapsed() + time;
}

UInt Oracle::most_values() const {
  constexpr UInt kBytesOfAValue = 256;
  return std::clamp(budget_.memory().limit() / kBytesOfAValue, InputMaker::kFewValues, InputMaker::kMostValues);
}

std::optional<game::Answer> Oracle::by_search(const MadeInput& input, UInt steps) {
  overflow_.reset();
  std::optional<game::Answer> found;
  bool is_full = false;
  try {
    found = within_steps(worker_.meter, steps, [&] { return worker_.search->answer(input.entered); });
  } catch (const OutOfMemory&) {
    is_full = true;
  } catch (const game::Overflow& error) {
    worker_.meter.charge(kStepsForAnOverflow);
    overflow_ = with_input(error, input.text);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    throw with_input(error, input.text);
  }

  // A table that is kept speeds up the next input, until it outgrows the caches or crowds out all else.
  constexpr std::size_t kMostKeptPositions = 1'000'000;
  const Memory& memory = budget_.memory();
  if (is_full || worker_.search->positions() > kMostKeptPositions || memory.used() > memory.limit() / 2) {
    worker_.search->forget();
  }
  return found;
}

std::optional<game::Answer> Oracle::by_claim(const game::Case& entered, UInt steps) {
  try {
    return within_steps(worker_.meter, steps, [&] { return worker_.known_answer(entered); });
  } catch (const OutOfMemory&) {
    return std::nullopt;
  }
}

std::optional<Sample> Oracle::answer(MadeInput input, UInt search_steps) {
  overflow_.reset();
  const std::optional<game::Answer> searched = search_steps > 0 ? by_search(input, search_steps) : std::nullopt;
  std::optional<game::Answer> claimed;
  try {
    // Where the search answers, the claim is only being tested, which is not worth long.
    if (trusts_claim) claimed = by_claim(input.entered, searched ? 10 * search_steps : kStepsForAClaim);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    trusts_claim = !searched;
  }
  if (searched && claimed && searched->text != claimed->text) trusts_claim = false;
  if (!searched && !claimed) return std::nullopt;
  return Sample{std::move(input), searched ? *searched : *claimed, searched.has_value()};
}

bool Oracle::confirm(Sample& sample) {
  // About a fifth of a second.
  constexpr UInt kSteps = 20'000'000;
  if (sample.is_searched) return true;
  if (const std::optional<game::Answer> searched = by_search(sample.input, kSteps)) {
    if (searched->text != sample.right.text) trusts_claim = false;
    sample.right = *searched;
    sample.is_searched = true;
  }
  return trusts_claim;
}

bool Oracle::place(Sample& sample, std::span<const Sample> before) {
  if (!earlier_cases_matter() || (before.empty() && sample.input.entered.number == 1)) return true;
  // The claim has earned its trust on first cases alone.
  if (!sample.is_searched) return false;

  std::optional<MadeInput> input = sample.input;
  input->entered.number = before.size() + 1;
  if (traits().carries_constants) {
    ReplayChooser chooser(sample.input.tape);
    input = maker_.make(chooser, most_values(), before.empty() ? nullptr : &before.back().input.entered);
    if (!input || input->text != sample.input.text) return false;
  }
  std::optional<Sample> again = answer(std::move(*input), kStepsForAClaim);
  if (!again || !again->is_searched) return false;
  sample.input = std::move(again->input);
  sample.right = std::move(again->right);
  return true;
}

std::string answers_of(std::span<const Sample> samples) {
  std::string text;
  for (const Sample& sample : samples) (text += sample.right.text) += '\n';
  return text;
}

// What makes `start` call `stop()`, if any short input does.
std::string Oracle::find_end_mark(const game::Case* before) {
  constexpr int kAttempts = 3000;
  const std::function<bool()> abandoned = std::exchange(worker_.meter.abandoned, nullptr);
  std::optional<std::string> mark;
  SizeOrder order;
  for (int k = 0; k < kAttempts && !order.is_finished() && !mark; ++k) {
    order.next(maker_, before);
    if (!order.is_between_steps()) mark = maker_.end_mark();
  }
  Rng rng(1);  // the mark may also be a value at a limit
  for (int k = 0; k < kAttempts / 10 && !mark; ++k) {
    RandomChooser chooser(rng, {1, kAnyMagnitude}, false);
    maker_.make(chooser, InputMaker::kFewValues, before);
    mark = maker_.end_mark();
  }
  worker_.meter.abandoned = abandoned;
  return mark.value_or("");
}

std::string Oracle::end_mark(std::span<const Sample> samples) {
  if (!end_mark_) end_mark_ = find_end_mark(nullptr);
  const bool may_differ = traits().carries_constants && !end_mark_->empty() && !samples.empty();
  return may_differ ? find_end_mark(&samples.back().input.entered) : *end_mark_;
}

std::string Oracle::file_of(std::span<const Sample> samples) {
  std::string text = traits().format == input::CaseFormat::counted ? concat(samples.size(), '\n') : "";
  for (const Sample& sample : samples) text += sample.input.text;
  return traits().format == input::CaseFormat::until_end ? text + end_mark(samples) : text;
}

}  // namespace whowins::analysis
