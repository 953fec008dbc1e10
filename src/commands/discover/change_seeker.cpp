#include "commands/discover/change_seeker.hpp"

#include <algorithm>

namespace whowins::commands::discover {

using oracle::Sample;

void ChangeSeeker::note(const inputs::Tape& tape) {
  constexpr std::size_t kMostStarts = 256;
  (starts_.size() < kMostStarts ? starts_.emplace_back() : rng_.among(starts_)) = tape;
}

// Each input that is solved becomes a start, so the inputs grow for as long as the search can follow.
std::optional<Sample> ChangeSeeker::attack(Conjecture& conjecture, UInt steps) {
  constexpr UInt kMostSearches = 300;

  const UInt end = testbed_.steps() + steps;
  while (!starts_.empty() && testbed_.steps() < end && !testbed_.is_late()) {
    std::optional<oracle::Boundary> change = find_a_change(conjecture);
    if (!change) continue;

    for (Sample* side : {&change->one_side, &change->other_side}) {
      // Most searches get few steps, since many quick ones find more than one long one.
      const UInt allowance = steps / kMostSearches >> rng_.below(6);
      std::optional<game::Answer> right = testbed_.oracle().by_search(side->input, allowance);
      if (!right) break;
      if (!right->accepts(side->right.text))
        return Sample{.input = std::move(side->input), .right = std::move(*right), .is_counted = false};
      note(side->input.tape);
    }
  }
  return std::nullopt;
}

std::optional<oracle::Boundary> ChangeSeeker::find_a_change(Conjecture& conjecture) {
  constexpr UInt kMostValues = 100;
  constexpr UInt kLargestNumber = 2000;
  constexpr int kMostMutations = 12;
  constexpr int kMostTrials = 30;

  int trials_left = kMostTrials;
  const oracle::Trial trial = [&](const inputs::Tape& tape) -> std::optional<Sample> {
    if (--trials_left < 0) return std::nullopt;
    testbed_.meter().charge(kMostValues / 2);
    inputs::ReplayChooser chooser(tape);
    std::optional<inputs::MadeInput> input = testbed_.maker().make(chooser, kMostValues);
    return input ? conjecture.answer(std::move(*input)) : std::nullopt;
  };
  std::optional<Sample> from = trial(mutated(rng_.among(starts_), rng_));
  if (!from) return std::nullopt;

  if (from->input.has_numbers && from->input.magnitude <= kLargestNumber && rng_.one_in(2)) {
    const auto reach = static_cast<Int>(from->input.magnitude + 4 + rng_.log_up_to(kLargestNumber));
    for (inputs::Track& track : from->input.tape) {
      track.bounds = {inputs::nearest_within(-reach, track.bounds), inputs::nearest_within(reach, track.bounds)};
    }
    return oracle::bisect_to_a_boundary(std::move(*from), trial, rng_);
  }

  for (int k = 0; k < kMostMutations; ++k) {
    std::optional<Sample> next = trial(mutated(from->input.tape, rng_));
    if (next && next->right.text != from->right.text) return oracle::Boundary{std::move(*from), std::move(*next)};
    if (next) from = std::move(next);
  }
  return std::nullopt;
}

}  // namespace whowins::commands::discover
