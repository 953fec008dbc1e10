#include "oracle/large_inputs.hpp"

#include <algorithm>
#include <array>

#include "inputs/random_chooser.hpp"
#include "oracle/attempt.hpp"
#include "oracle/climb.hpp"

namespace whowins::oracle {

std::optional<Sample> LargeInputs::next(UInt most_values) {
  using enum Kind;
  static constexpr std::array kTurns{random, rare, aimed, aimed, step, aimed, random, aimed, ratio, aimed, rare, aimed};

  if (other_side_) return std::exchange(other_side_, std::nullopt);
  const Kind kind = aimed_.has_corners_left() ? aimed : kTurns.at(turn_++ % kTurns.size());
  std::optional<Sample> sample = draw(kind, most_values);
  if (!sample) return std::nullopt;

  if (const auto outcome = outcomes_.find(sample->right.text); outcome != outcomes_.end() && kind != rare)
    ++outcome->second.times_tried;
  return sample;
}

std::optional<Sample> LargeInputs::draw(Kind kind, UInt most_values) {
  switch (kind) {
    case Kind::aimed: return answer(aimed_.next(maker_, most_values));
    case Kind::random: return next_random(most_values);
    case Kind::step: return take_one_side(find_a_step(most_values));
    case Kind::ratio: return take_one_side(find_a_ratio(most_values));
    case Kind::rare: {
      const UInt magnitude = rng_.one_in(3) ? rng_.log_up_to(kAnyMagnitude) : kAnyMagnitude;
      return next_rare({rng_.log_up_to(most_values), magnitude}, most_values);
    }
  }
  __builtin_unreachable();
}

// A solution may take longer the longer the work has gone on, so a slow one is used without holding up the start.
std::optional<Sample> LargeInputs::answer(std::optional<inputs::MadeInput> input) {
  constexpr UInt kShare = 16;
  constexpr UInt kPasses = 5;

  if (!input) return std::nullopt;
  const UInt steps = std::min(kPasses * steps_for_a_pass(*input) + meter_.steps() / kShare, kStepsForAClaim);
  return solution_(std::move(*input), steps);
}

std::optional<Sample> LargeInputs::next_random(UInt most_values) {
  const UInt length = 1 + rng_.log_up_to(most_values);
  inputs::RandomChooser chooser(rng_, {length, rng_.one_in(4) ? rng_.log_up_to(kAnyMagnitude) : kAnyMagnitude});
  return answer(maker_.make(chooser, most_values));
}

// All the tries of one trial together may take what a few long inputs do, or thousands of short ones.
Trial LargeInputs::trial_for(UInt most_values) {
  constexpr UInt kSteps = 1'500'000;
  constexpr UInt kStepsForAValue = 100;

  return [this, most_values, end = meter_.steps() + kSteps + kStepsForAValue * most_values](const inputs::Tape& tape) {
    inputs::ReplayChooser chooser(tape);
    return meter_.steps() < end ? answer(maker_.make(chooser, most_values)) : std::nullopt;
  };
}

std::optional<Boundary> LargeInputs::find_a_step(UInt most_values) {
  // A bisection answers about 60 inputs, so they must be short.
  constexpr UInt kMostValues = 60;

  std::optional<Sample> from = next_random(std::min(most_values, kMostValues));
  if (!from) return std::nullopt;
  return bisect_to_a_boundary(std::move(*from), trial_for(most_values), rng_);
}

std::optional<Boundary> LargeInputs::find_a_ratio(UInt most_values) {
  collect_small_inputs();
  if (outcomes_.size() < 2) return std::nullopt;

  std::vector<const Outcome*> outcomes;
  outcomes.reserve(outcomes_.size());
  for (const auto& [text, outcome] : outcomes_) outcomes.push_back(&outcome);
  rng_.shuffle(outcomes);
  const Sample& one = rng_.among(outcomes[0]->small);
  const Sample& other = rng_.among(outcomes[1]->small);
  // A ratio needs two numbers.
  if (one.input.values < 2 || one.input.values != other.input.values) return std::nullopt;
  return narrow_by_sums({one, other}, trial_for(most_values));
}

std::optional<Sample> LargeInputs::take_one_side(std::optional<Boundary> boundary) {
  if (!boundary) return std::nullopt;
  other_side_ = std::move(boundary->other_side);
  return std::move(boundary->one_side);
}

std::optional<Sample> LargeInputs::next_rare(inputs::Scale goal, UInt most_values) {
  collect_small_inputs();
  if (outcomes_.empty()) return std::nullopt;

  // Of many answers, those that small inputs often have are the special ones, such as 0 or -1, and get more climbs.
  constexpr std::size_t kFewOutcomes = 4;
  const auto weight = [&](const Outcome& one) { return outcomes_.size() <= kFewOutcomes ? 1 : one.times_small; };
  const auto is_more_wanted = [&](const auto& a, const auto& b) {
    return (a.second.times_tried + 1) * weight(b.second) < (b.second.times_tried + 1) * weight(a.second);
  };
  Outcome& wanted = std::ranges::min_element(outcomes_, is_more_wanted)->second;

  ++wanted.times_tried;
  return climb(rng_.among(wanted.small), goal, trial_for(most_values), rng_);
}

void LargeInputs::collect_small_inputs() {
  constexpr inputs::Scale kSmall{.length = 8, .magnitude = 200};
  constexpr int kAttempts = 60;
  constexpr UInt kSteps = 300'000;
  constexpr std::size_t kMostOutcomes = 32;
  constexpr std::size_t kMostOfEach = 16;

  // Once there are some of each, a few more each time keep them varied.
  const int attempts = outcomes_.size() < 2 ? kAttempts : kAttempts / 4;
  const UInt end = meter_.steps() + kSteps;
  for (int k = 0; k < attempts && meter_.steps() < end; ++k) {
    inputs::RandomChooser chooser(rng_, {rng_.log_up_to(kSmall.length), 1 + rng_.log_up_to(kSmall.magnitude)});
    std::optional<Sample> sample = answer(maker_.make(chooser));
    if (!sample || (outcomes_.size() == kMostOutcomes && !outcomes_.contains(sample->right.text))) continue;

    Outcome& outcome = outcomes_[sample->right.text];
    ++outcome.times_small;
    const auto is_same = [&](const Sample& kept) { return kept.input.text == sample->input.text; };
    if (std::ranges::any_of(outcome.small, is_same)) continue;
    (outcome.small.size() < kMostOfEach ? outcome.small.emplace_back() : rng_.among(outcome.small)) =
        std::move(*sample);
  }
}

}  // namespace whowins::oracle
