// Every change is made to the tape, which is then replayed, so each input that is tried is valid.
#include "oracle/shrink.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <span>
#include <unordered_set>
#include <utility>

#include "oracle/case_source.hpp"

namespace whowins::oracle {
namespace {

using inputs::distance_between;
using inputs::MadeInput;
using inputs::Role;
using inputs::Tape;
using inputs::Track;

// Values count in the order 0, 1, -1, 2, -2 and so on.
std::pair<UInt, WideWord> size_of(const MadeInput& input) {
  WideWord total = 0;
  for (const Track& track : input.tape) {
    for (const Int value : track.values) total += 2 * WideWord{magnitude(value)} + (value < 0 ? 1 : 0);
  }
  return {input.values, total};
}

// Moves `from` towards `to` by `distance`, but not past it.
Int towards(Int from, Int to, UInt distance) {
  distance = std::min(distance, distance_between(from, to));
  return static_cast<Int>(from > to ? static_cast<UInt>(from) - distance : static_cast<UInt>(from) + distance);
}

// Where a value stands on a tape.
struct Place {
  std::size_t track = 0;
  std::size_t index = 0;
};

UInt size_at(const Tape& tape, Place size) {
  return static_cast<UInt>(std::max<Int>(tape[size.track].values[size.index], 0));
}

// Lowers a size by `count`, and takes as many items, from `first` on, out of everything that it counts.
void erase_items(Tape& tape, Place size, UInt first, UInt count) {
  // Where a size is read again and again, its items follow those of the sizes before.
  UInt earlier = 0;
  for (const Int other : std::span(tape[size.track].values).first(size.index)) earlier += magnitude(other);

  for (Track& items : tape) {
    const UInt width = values_per_item(items, tape[size.track]);
    if (width == 0) continue;

    const auto start_of = [&](UInt item) {
      const UInt offset = std::min<UInt>(width * (earlier + item), items.values.size());
      return items.values.begin() + static_cast<std::ptrdiff_t>(offset);
    };
    items.values.erase(start_of(first), start_of(first + count));

    if (items.role != Role::parent) continue;
    // Item k is the parent of vertex k + 2, and the vertices after those that went move down.
    for (Int& parent : items.values) {
      parent -= std::clamp<Int>(parent - static_cast<Int>(first) - 1, 0, static_cast<Int>(count));
    }
  }
  tape[size.track].values[size.index] -= static_cast<Int>(count);
}

// Joins the ends of an edge, which leaves a graph one vertex and one edge smaller, and as connected as it was.
void contract_edge(Tape& tape, Place edge) {
  std::vector<Int>& ends = tape[edge.track].values;
  const Int kept = std::min(ends[edge.index], ends[edge.index + 1]);
  const Int gone = std::max(ends[edge.index], ends[edge.index + 1]);
  const auto first_end = ends.begin() + static_cast<std::ptrdiff_t>(edge.index);
  ends.erase(first_end, first_end + 2);

  for (Int& end : ends) {
    if (end == gone) {
      end = kept;
    } else if (end > gone) {
      --end;
    }
  }
  for (Track& sizes : tape) {
    if (sizes.role == Role::size && sizes.values[0] > 0) --sizes.values[0];
  }
}

class Shrinker {
 public:
  Shrinker(Testbed& testbed, MadeInput input, std::size_t most_tries,
           const std::function<bool(const MadeInput&)>& still_fails)
      : testbed_(testbed), best_(std::move(input)), tries_left_(most_tries), still_fails_(still_fails) {}

  void run() {
    do {
      has_improved_ = false;
      make_one_round();
    } while (has_improved_ && goes_on());
  }

 private:
  // The changes that remove the most come first.
  void make_one_round() {
    for_each_value([&](Place place) {
      if (role_at(place) == Role::size) drop_items(place);
    });
    for_each_value([&](Place place) {
      if (role_at(place) == Role::vertex && place.index % 2 == 0) contract_edges(place);
    });
    for (std::size_t track = 0; track < best_.tape.size(); ++track) simplify_together(track);
    for_each_value([&](Place place) { simplify(place); });
    for_each_value([&](Place place) {
      if (!has_improved_ && place.index == 0 && role_at(place) == Role::size) drop_at_random(place);
    });
  }

  [[nodiscard]] bool goes_on() const { return tries_left_ > 0 && !testbed_.is_late(); }
  [[nodiscard]] Role role_at(Place place) const { return best_.tape[place.track].role; }
  // Any successful attempt replaces the tape, so a place must be looked for again after each.
  [[nodiscard]] bool has(Place place) const {
    return place.track < best_.tape.size() && place.index < best_.tape[place.track].values.size();
  }

  void for_each_value(const std::function<void(Place)>& visit) {
    for (std::size_t track = 0; track < best_.tape.size(); ++track) {
      for (std::size_t index = 0; has({track, index}) && goes_on(); ++index) visit({track, index});
    }
  }

  // Changes a copy of the tape. If that gives a new, smaller input that still fails, it becomes the best.
  bool attempt(const std::function<void(Tape&)>& change) {
    if (!goes_on()) return false;
    Tape tape = best_.tape;
    change(tape);

    inputs::ReplayChooser chooser(tape);
    std::optional<MadeInput> input = testbed_.maker().make_large(chooser);
    if (!input || !is_smaller(*input, best_) || !tried_.insert(fingerprint_of(input->text)).second) return false;

    --tries_left_;
    if (!still_fails_(*input)) return false;
    best_ = std::move(*input);
    has_improved_ = true;
    return true;
  }

  // Takes out blocks of items, ever smaller ones. Pairs are tried at every place, as a length may have to stay even.
  void drop_items(Place place) {
    // To try every place of a long list would use up all the tries, so there it gives up after some misses.
    constexpr UInt kLongList = 500;
    constexpr UInt kMissesInALongList = 64;

    const auto size = [&] { return has(place) ? size_at(best_.tape, place) : 0; };
    const UInt most_misses = size() <= kLongList ? size() : kMissesInALongList;
    for (UInt count = std::bit_floor(size()); count > 0; count /= 2) {
      for (UInt first = 0, misses = 0; first + count <= size() && misses < most_misses && goes_on();) {
        if (attempt([&](Tape& tape) { erase_items(tape, place, first, count); })) continue;
        first += count <= 2 ? 1 : count;
        ++misses;
      }
    }
  }

  // Where no aligned block can go, two stretches of any length often can, as when their effects cancel out.
  void drop_at_random(Place place) {
    // These cover most pairs of stretches in a list that is already short.
    constexpr int kAttempts = 400;

    const auto drop_stretch = [&](Tape& tape) {
      const UInt size = size_at(tape, place);
      const UInt count = std::min(size, 1 + rng_.log_up_to(size));
      erase_items(tape, place, rng_.up_to(size - count), count);
    };
    for (int k = 0; k < kAttempts && has(place) && best_.values <= inputs::InputMaker::kFewValues; ++k) {
      attempt([&](Tape& tape) {
        drop_stretch(tape);
        if (k % 2 == 1) drop_stretch(tape);
      });
    }
  }

  void contract_edges(Place edge) {
    while (has({edge.track, edge.index + 1}) && attempt([&](Tape& tape) { contract_edge(tape, edge); })) continue;
  }

  // Changes many values at once, because what makes the input fail may be that they are equal, or their differences.
  void simplify_together(std::size_t track) {
    // Each repeated value costs a whole descent, so only the lowest few get one.
    constexpr std::size_t kMostRepeatedValues = 30;

    const Place first{track, 0};
    const Role role = role_at(first);
    if (role == Role::size) return;
    const Int goal = best_.tape[track].simplest();
    const auto change_all = [&](const std::function<Int(Int)>& change) {
      return has(first) && attempt([&](Tape& tape) {
               for (Track& one : tape) {
                 if (one.role == role) std::ranges::transform(one.values, one.values.begin(), change);
               }
             });
    };

    // To halve all values keeps their order.
    while (change_all([&](Int value) { return towards(value, goal, (distance_between(value, goal) + 1) / 2); }))
      continue;
    if (!has(first)) return;

    // To lower all by one amount keeps their differences.
    for (UInt step = std::bit_floor(distance_between(best_.tape[track].values[0], goal)); step > 0; step /= 2) {
      while (change_all([&](Int value) { return towards(value, goal, step); })) continue;
    }
    if (!has({track, 1})) return;

    // To lower all copies of one value keeps them equal.
    std::map<Int, std::size_t> copies;
    for (const Int value : best_.tape[track].values) ++copies[value];
    std::size_t repeated_values = 0;
    for (const auto& [repeated, count] : copies) {
      if (count < 2 || ++repeated_values > kMostRepeatedValues) continue;
      descend(repeated, goal,
              [&](Int from, Int to) { return change_all([&](Int value) { return value == from ? to : value; }); });
    }
  }

  void simplify(Place place) {
    const Track& track = best_.tape[place.track];
    descend(track.values[place.index], track.simplest(), [&](Int /*from*/, Int to) {
      return has(place) && attempt([&](Tape& tape) { tape[place.track].values[place.index] = to; });
    });
  }

  // Tries the few simplest values, and then steps towards the goal by powers of two, which keep a parity that may
  // matter. `change` returns whether the input still fails with `to` in place of `from`.
  void descend(Int value, Int goal, const std::function<bool(Int from, Int to)>& change) const {
    // These have every remainder by 2, 3 and 4.
    constexpr UInt kSimplest = 4;

    for (UInt k = 0; k < std::min(kSimplest, distance_between(value, goal)); ++k) {
      if (change(value, towards(goal, value, k))) return;
    }
    if (value < 0 && value != kIntMin && change(value, -value)) return;

    for (UInt step = std::bit_floor(distance_between(value, goal)); step > 0 && goes_on(); step /= 2) {
      const Int lower = towards(value, goal, step);
      if (step <= distance_between(value, goal) && change(value, lower)) value = lower;
    }
  }

  Testbed& testbed_;
  MadeInput best_;
  std::size_t tries_left_;
  const std::function<bool(const MadeInput&)>& still_fails_;
  Rng rng_{1};
  bool has_improved_ = false;  // in the current round
  std::unordered_set<Fingerprint> tried_;
};

}  // namespace

bool is_smaller(const MadeInput& a, const MadeInput& b) { return size_of(a) < size_of(b); }

void shrink(Testbed& testbed, MadeInput input, std::size_t most_tries,
            const std::function<bool(const MadeInput&)>& still_fails) {
  Shrinker(testbed, std::move(input), most_tries, still_fails).run();
}

}  // namespace whowins::oracle
