#include "commands/check/batches.hpp"

namespace whowins::analysis {
namespace {

// Judges limit the number of cases and their total size, and rules do not say how. These stay below any usual limit.
constexpr std::size_t kMostCasesInARun = 100;
constexpr UInt kMostValuesInARun = 1000;
constexpr std::size_t kRunsInARound = 12;
// Two rounds of full files.
constexpr int kRepeats = 2 * kRunsInARound * kMostCasesInARun;

// What trying one input costs, in the steps of a search. A process of its own costs far more than a share of one.
UInt steps_to_use(const Oracle& judge) { return judge.takes_many_cases() ? 2000 : 200'000; }

}  // namespace

Batches::Batches(Oracle& judge, UInt seed)
    : judge_(judge),
      source_(judge, seed, steps_to_use(judge)),
      rng_(seed),
      most_cases_(judge.takes_many_cases() ? kMostCasesInARun : 1),
      repeats_left_(judge.earlier_cases_matter() ? kRepeats : 0) {}

std::vector<Batch> Batches::next_round() {
  // Where valid inputs are rare, a short round is better than a long wait.
  constexpr int kMostAttempts = 20'000;
  std::vector<Batch> round;
  attempts_left_ = kMostAttempts;
  while (round.size() < kRunsInARound && attempts_left_ > 0 && !judge_.is_late() && !is_finished()) {
    ++planned_;
    // The first runs are single and small. Then every fourth is past the search.
    const bool is_large = judge_.trusts_claim && planned_ > 2 * kRunsInARound && planned_ % 4 == 0 && !has_waiting();
    Batch batch = is_large ? large_batch() : small_batch();
    if (!batch.empty()) round.push_back(std::move(batch));
  }
  return round;
}

void Batches::give_back(std::span<Sample> samples) {
  waiting_.insert(waiting_.begin(), std::make_move_iterator(samples.begin()), std::make_move_iterator(samples.end()));
}

// One attempt, which need not give a sample.
std::optional<Sample> Batches::draw() {
  --attempts_left_;
  if (has_waiting()) {
    Sample sample = std::move(waiting_.front());
    waiting_.pop_front();
    return sample.is_searched || judge_.trusts_claim ? std::optional(std::move(sample)) : std::nullopt;
  }
  if (source_.is_finished()) {
    --repeats_left_;
    return rng_.among(to_repeat_);
  }

  std::optional<Sample> sample = source_.next();
  if (sample && sample->is_searched && std::ssize(to_repeat_) < repeats_left_ && sample->input.values < 100) {
    to_repeat_.emplace_back(*sample).is_counted = false;
  }
  return sample;
}

// One attempt at a case that is made to follow this one, and so need not be valid as the first of a file.
std::optional<Sample> Batches::draw_after(const Sample& before) {
  --attempts_left_;
  RandomChooser chooser(rng_, {1 + rng_.log_up_to(8), 1 + rng_.log_up_to(5000)}, false);
  std::optional<MadeInput> input = judge_.maker().make(chooser, InputMaker::kFewValues, &before.input.entered);
  const std::optional<game::Answer> right = input ? judge_.by_search(*input, source_.allowance()) : std::nullopt;
  if (!right) return std::nullopt;
  return Sample{.input = std::move(*input), .right = *right, .is_counted = false};
}

Batch Batches::small_batch() {
  const bool is_repeat = source_.is_finished() && !has_waiting();
  const std::size_t wanted = is_repeat ? most_cases_ : std::clamp<std::size_t>(planned_ * planned_ / 4, 1, most_cases_);
  Batch batch;
  UInt values = 0;
  while (batch.size() < wanted && values < kMostValuesInARun && attempts_left_ > 0 && !judge_.is_late() &&
         !is_finished()) {
    const bool follows = judge_.traits().carries_constants && !batch.empty() && !has_waiting() && rng_.one_in(2);
    std::optional<Sample> sample = follows ? draw_after(batch.back()) : draw();
    if (!sample) continue;
    const bool fits = batch.empty() || sample->input.values < kMostValuesInARun;
    if (fits && judge_.place(*sample, batch)) {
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

Batch Batches::large_batch() {
  --attempts_left_;
  // An input at the limits is slow to make and to run, so there is one early on and then one in four rounds.
  const bool at_the_limits = planned_ == 32 || planned_ % (4 * kRunsInARound) == 0;
  Batch batch;
  if (std::optional<Sample> sample = source_.next_large(at_the_limits)) batch.push_back(std::move(*sample));
  return batch;
}

}  // namespace whowins::analysis
