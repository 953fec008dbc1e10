// The record of the decisions that made an input. To change an input, its tape is changed and then replayed, so the
// result is again one that the rules accept.
#pragma once

#include <string>
#include <vector>

#include "base/random.hpp"
#include "inputs/chooser.hpp"

namespace whowins::inputs {

/// The decisions of one role at one place in the rules.
struct Track {
  std::uint32_t field = 0;
  Role role = Role::number;
  /// These three are as in the first `Draw`.
  game::Bounds bounds;
  std::string name;
  std::string letters;
  std::vector<Int> values;

  [[nodiscard]] bool records(const Draw& draw) const { return field == draw.field && role == draw.role; }
  /// The simplest value that the first of these decisions allowed.
  [[nodiscard]] Int simplest() const { return nearest_within(0, bounds); }
};

/// Each place has a track of its own, so that a change to one value, even a length, leaves the others where they were.
using Tape = std::vector<Track>;

/// Follows a tape as closely as the bounds allow, and takes the simplest value past the end of a track.
class ReplayChooser final : public Chooser {
 public:
  explicit ReplayChooser(const Tape& tape) : tape_(tape), used_(tape.size()) {}

  Int pick(const Draw& draw) override;

 private:
  const Tape& tape_;
  std::vector<std::size_t> used_;  // how many values have been taken from each track
};

/// The indices of the tracks that hold numbers of the input.
std::vector<std::size_t> numeric_tracks_of(const Tape& tape);

/// The tape with a value or two changed, or with an item added or dropped.
Tape mutated(Tape tape, Rng& rng);

/// How many values `track` holds for each item that the track `sizes` counts, or 0 if it does not hold those items.
/// A tape does not say which size belongs to which list, so this is a guess from the counts.
UInt values_per_item(const Track& track, const Track& sizes);

}  // namespace whowins::inputs
