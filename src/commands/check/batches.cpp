#include "commands/check/batches.hpp"

#include <algorithm>
#include <iterator>

#include "inputs/random_chooser.hpp"

namespace whowins::commands::check {
namespace {

using oracle::Sample;

// Judges limit the number of cases, and rules need not say how. This is below any usual limit.
constexpr std::size_t kMostCasesInARun = 100;
// These share out evenly over 2, 3, 4 or 6 threads, and few of them are wasted once one has failed.
constexpr std::size_t kRunsInARound = 12;
// These fill two rounds of files, which is enough to try every case number.
constexpr int kRepeats = 2 * kRunsInARound * kMostCasesInARun;

// What trying one input costs, in the steps of a search.
UInt steps_to_use(oracle::Testbed& testbed) {
  return kStepsForARun / std::min<UInt>(testbed.files().most_cases(), kMostCasesInARun);
}

}  // namespace

Batches::Batches(oracle::Testbed& testbed, UInt seed, const inputs::MadeInput* larger)
    : testbed_(testbed),
      source_(testbed, seed, steps_to_use(testbed)),
      larger_(larger),
      rng_(seed),
      most_cases_(at_most(testbed.files().most_cases(), kMostCasesInARun)),
      repeats_left_(testbed.files().earlier_cases_matter() ? kRepeats : 0) {
  source_.allows_long_inputs = true;
}

std::vector<Batch> Batches::next_round() {
  // Where valid inputs are rare, a short round is better than a long wait.
  constexpr int kMostAttempts = 20'000;
  // Most mistakes show on small inputs, so the first few runs have only those. Then every third run is a large one.
  constexpr std::size_t kSmallRunsFirst = 6;
  constexpr std::size_t kLargeRunPeriod = 3;

  std::vector<Batch> round;
  attempts_left_ = kMostAttempts;
  while (round.size() < kRunsInARound && may_draw()) {
    ++planned_;
    const bool is_large = testbed_.oracle().trusts_claim() && larger_ == nullptr && planned_ > kSmallRunsFirst &&
                          planned_ % kLargeRunPeriod == 0 && !has_waiting();
    Batch batch = is_large ? large_batch() : small_batch();
    // A case that leaves no room for as many others as a file must have waits. If it is alone, no valid file has it.
    for (; !batch.empty() && !testbed_.files().fill(batch); batch.pop_back()) {
      if (batch.size() > 1) give_back({&batch.back(), 1});
    }
    if (!batch.empty()) round.push_back(std::move(batch));
  }
  return round;
}

void Batches::give_back(std::span<Sample> samples) {
  waiting_.insert(waiting_.begin(), std::make_move_iterator(samples.begin()), std::make_move_iterator(samples.end()));
}

// Each run that is too slow costs a whole time limit. With a quarter as many cases each time, that happens at most four
// times.
void Batches::keep_well_below(std::size_t cases) { most_cases_ = std::max<std::size_t>(cases / 4, 1); }

UInt Batches::count_from_slow_runs() const {
  return static_cast<UInt>(std::ranges::count_if(waiting_, &Sample::was_in_a_slow_run));
}

// Makes one attempt, which need not give a sample.
std::optional<Sample> Batches::draw() {
  // A longer input would fill a file after a few cases, and the repeats are there to make long files.
  constexpr UInt kMostValuesToRepeat = 100;

  --attempts_left_;
  if (has_waiting()) {
    Sample sample = std::move(waiting_.front());
    waiting_.pop_front();
    // The known solution that answered it may have been refuted meanwhile.
    if (!sample.is_searched && !testbed_.oracle().trusts_claim()) return std::nullopt;
    return sample;
  }
  if (larger_ != nullptr && source_.order().is_finished()) attempts_left_ = 0;
  if (source_.is_finished()) {
    --repeats_left_;
    return rng_.among(to_repeat_);
  }

  std::optional<Sample> sample = larger_ != nullptr ? source_.next_smaller(*larger_) : source_.next();
  const bool wants_repeats = std::ssize(to_repeat_) < repeats_left_;
  if (wants_repeats && sample && sample->is_searched && sample->input.values < kMostValuesToRepeat) {
    to_repeat_.push_back(*sample);
    to_repeat_.back().is_counted = false;
  }
  return sample;
}

// Makes one attempt at a case that follows this one, and so need not be valid as the first of a file.
std::optional<Sample> Batches::draw_after(const Sample& before) {
  // The search can answer most inputs of this scale.
  constexpr inputs::Scale kScale{.length = 8, .magnitude = 5000};

  --attempts_left_;
  inputs::RandomChooser chooser(rng_, {1 + rng_.log_up_to(kScale.length), 1 + rng_.log_up_to(kScale.magnitude)});
  std::optional<inputs::MadeInput> input =
      testbed_.maker().make(chooser, inputs::InputMaker::kFewValues, &before.input.entered);
  if (!input) return std::nullopt;

  const std::optional<game::Answer> right = testbed_.oracle().by_search(*input, source_.allowance());
  if (!right) return std::nullopt;
  return Sample{.input = std::move(*input), .right = *right, .is_counted = false};
}

Batch Batches::small_batch() {
  // The first runs have one case each, so that an early failure is simple. Runs then grow, and are full by the 20th.
  const bool is_repeat = source_.is_finished() && !has_waiting();
  const std::size_t wanted =
      is_repeat ? most_cases_
                : static_cast<std::size_t>(std::clamp<UInt>(UInt{planned_} * planned_ / 4, 1, most_cases_));

  Batch batch;
  UInt values = 0;
  while (batch.size() < wanted && values < oracle::kMostValuesInAFile && may_draw()) {
    const bool follows = testbed_.traits().carries_constants && !batch.empty() && !has_waiting() && rng_.one_in(2);
    std::optional<Sample> sample = follows ? draw_after(batch.back()) : draw();
    if (!sample) continue;

    const bool fits = batch.empty() || sample->input.values < oracle::kMostValuesInAFile;
    if (fits && testbed_.files().place(*sample, batch)) {
      values += sample->input.values;
      batch.push_back(std::move(*sample));
    } else if (sample->is_counted) {
      // It starts the next file, as any input can.
      waiting_.push_front(std::move(*sample));
      break;
    }
  }
  return batch;
}

// Most of these inputs are short, as those are quick and show an overflow as well.
Batch Batches::large_batch() {
  constexpr UInt kShort = 60;
  // A long one has up to a judge's usual 2 * 10^5 items, and none comes before the short ones have had a few runs.
  constexpr UInt kLong = 800'000;
  constexpr std::size_t kLongRunPeriod = 6;
  // Some kinds of input take long to build, so the run is not filled at any price.
  constexpr UInt kSteps = 10 * kStepsForARun;
  constexpr int kMostMisses = 20;

  const bool is_long = ++large_runs_ % kLongRunPeriod == 0;
  const std::size_t wanted = is_long ? 1 : std::min(most_cases_, large_runs_ * large_runs_);
  const UInt most_values = is_long ? std::min(kLong, testbed_.maker().value_limit()) : kShort;

  Batch batch;
  const UInt end = testbed_.steps() + kSteps;
  for (int misses = 0; batch.size() < wanted && misses < kMostMisses && testbed_.steps() < end && may_draw();) {
    --attempts_left_;
    std::optional<Sample> sample = source_.next_large(most_values);
    if (sample && testbed_.files().place(*sample, batch)) {
      batch.push_back(std::move(*sample));
    } else {
      ++misses;
    }
  }
  return batch;
}

}  // namespace whowins::commands::check
