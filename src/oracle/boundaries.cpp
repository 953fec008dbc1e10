#include "oracle/boundaries.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace whowins::oracle {
namespace {

// Returns nothing if a sum overflows.
std::optional<inputs::Tape> sum_of(inputs::Tape tape, const inputs::Tape& other) {
  for (const std::size_t index : numeric_tracks_of(tape)) {
    if (index >= other.size()) break;
    inputs::Track& track = tape[index];
    for (std::size_t k = 0; k < std::min(track.values.size(), other[index].values.size()); ++k) {
      const Wide sum = Wide{track.values[k]} + other[index].values[k];
      if (sum < kIntMin || sum > kIntMax) return std::nullopt;
      track.values[k] = static_cast<Int>(sum);
    }
  }
  return tape;
}

}  // namespace

std::optional<Boundary> bisect_to_a_boundary(Sample from, const Trial& trial, Rng& rng) {
  constexpr int kTriesForAnotherAnswer = 8;

  inputs::Tape tape = from.input.tape;
  const std::vector<std::size_t> tracks = numeric_tracks_of(tape);
  if (tracks.empty()) return std::nullopt;
  inputs::Track& track = tape[rng.among(tracks)];
  Int& number = rng.among(track.values);

  Int same = number;
  Int other = number;
  std::optional<Sample> changed;
  const auto try_value = [&](Wide value) {
    number = inputs::nearest_within(value, track.bounds);
    std::optional<Sample> sample = trial(tape);
    if (!sample) return false;

    if (sample->right.text == from.right.text) {
      same = number;
      from = std::move(*sample);
    } else {
      other = number;
      changed = std::move(sample);
    }
    return true;
  };

  const auto [lo, hi] = track.bounds;
  const UInt width = inputs::distance_between(lo, hi);
  for (int k = 0; k < kTriesForAnotherAnswer && !changed; ++k)
    try_value(Wide{lo} + (k % 2 == 0 ? rng.up_to(width) : rng.log_up_to(width)));
  if (!changed) return std::nullopt;

  while (inputs::distance_between(same, other) > 1) {
    if (!try_value(std::midpoint(same, other))) return std::nullopt;
  }
  return Boundary{std::move(from), std::move(*changed)};
}

Boundary narrow_by_sums(Boundary sides, const Trial& trial) {
  // The golden ratio takes 90 sums to fill 64 bits. A ratio of small numbers is never done.
  constexpr int kMostSums = 200;

  for (int k = 0; k < kMostSums; ++k) {
    const std::optional<inputs::Tape> tape = sum_of(sides.one_side.input.tape, sides.other_side.input.tape);
    std::optional<Sample> sum = tape ? trial(*tape) : std::nullopt;
    // At the limits, a replay cuts the numbers down.
    if (!sum || !std::ranges::equal(*tape, sum->input.tape, {}, &inputs::Track::values, &inputs::Track::values)) break;

    (sum->right.text == sides.one_side.right.text ? sides.one_side : sides.other_side) = std::move(*sum);
  }
  return sides;
}

}  // namespace whowins::oracle
