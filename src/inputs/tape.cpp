#include "inputs/tape.hpp"

#include <algorithm>

namespace whowins::inputs {
namespace {

// Adds an item to everything that this size counts, or drops one. It grows two times in three, because the inputs that
// are mutated are mostly tiny.
void add_or_drop_item(Tape& tape, Track& sizes, Rng& rng) {
  const bool grows = !rng.one_in(3);
  for (Track& items : tape) {
    const auto width = static_cast<std::size_t>(values_per_item(items, sizes));
    if (width == 0) continue;

    const std::size_t item = rng.below(items.values.size() / width);
    const auto place = items.values.begin() + static_cast<std::ptrdiff_t>(width * item);
    if (grows) {
      std::vector<Int> added;
      while (added.size() < width) added.push_back(rng.among(items.values));
      items.values.insert(place, added.begin(), added.end());
    } else {
      items.values.erase(place, place + static_cast<std::ptrdiff_t>(width));
    }
  }

  Int& size = rng.among(sizes.values);
  size = nearest_within(Wide{size} + (grows ? 1 : -1), {0, kIntMax});
}

// A quarter of the changes swap two values, a quarter copy one, and the rest move one a little.
void change_one_value(Track& track, Rng& rng) {
  Int& value = rng.among(track.values);
  const std::size_t change = rng.below(4);
  if (change == 0) {
    std::swap(value, rng.among(track.values));
  } else if (change == 1) {
    value = rng.among(track.values);
  } else {
    value = nearest_within(Wide{value} + rng.between(-2, 2), {kIntMin, kIntMax});
  }
}

}  // namespace

Int ReplayChooser::pick(const Draw& draw) {
  const auto track = std::ranges::find_if(tape_, [&](const Track& one) { return one.records(draw); });
  if (track == tape_.end()) return draw.simplest();

  const std::size_t index = used_[static_cast<std::size_t>(track - tape_.begin())]++;
  return index < track->values.size() ? nearest_within(track->values[index], draw.bounds) : draw.simplest();
}

std::vector<std::size_t> numeric_tracks_of(const Tape& tape) {
  std::vector<std::size_t> tracks;
  for (std::size_t k = 0; k < tape.size(); ++k) {
    if (is_numeric(tape[k].role) && !tape[k].values.empty()) tracks.push_back(k);
  }
  return tracks;
}

UInt values_per_item(const Track& track, const Track& sizes) {
  UInt items = 0;
  for (const Int size : sizes.values) items += magnitude(size);
  const UInt count = track.values.size();

  if (track.role == Role::size || track.role == Role::shuffle || items == 0 || count == 0) return 0;
  if (track.role == Role::number && count == 1) return 0;
  if (track.role == Role::vertex) return count == 2 * items ? 2 : 0;
  // A tree has a parent for each vertex but one.
  if (count + sizes.values.size() == items) return 1;
  // A list has one value for each item, and a grid has a row.
  return count % items == 0 ? count / items : 0;
}

Tape mutated(Tape tape, Rng& rng) {
  // After each change, another follows half of the time.
  for (bool goes_on = !tape.empty(); goes_on; goes_on = rng.one_in(2)) {
    Track& track = rng.among(tape);
    if (track.values.empty()) continue;

    if (track.role == Role::size) {
      add_or_drop_item(tape, track, rng);
    } else {
      change_one_value(track, rng);
    }
  }
  return tape;
}

}  // namespace whowins::inputs
