#include "oracle/shrink.hpp"

#include <set>
#include <unordered_set>

#include "inputs/random_chooser.hpp"

namespace whowins::analysis {
namespace {

std::pair<UInt, WideWord> size_of(const MadeInput& input) {
  WideWord total = 0;
  for (const Track& track : input.tape) {
    for (const Int value : track.values) total += 2 * WideWord{magnitude(value)} + (value < 0 ? 1 : 0);
  }
  return {input.values, total};
}

// `from` moved towards `to` by `distance`, which is no further than that.
Int towards(Int from, Int to, UInt distance) {
  return static_cast<Int>(from > to ? static_cast<UInt>(from) - distance : static_cast<UInt>(from) + distance);
}

UInt distance_between(Int a, Int b) { return static_cast<UInt>(std::max(a, b)) - static_cast<UInt>(std::min(a, b)); }

class Shrinker {
 public:
  Shrinker(Oracle& judge, MadeInput input, std::size_t most_tries,
           const std::function<bool(const MadeInput&)>& still_fails)
      : judge_(judge), best_(std::move(input)), tries_left_(most_tries), still_fails_(still_fails) {}

  void run() {
    for (std::size_t before = ~std::size_t{0}; before != improvements_ && goes_on();) {
      before = improvements_;
      for_each_value([&](std::size_t track, std::size_t index) {
        if (best_.tape[track].role == Role::size) drop_items(track, index);
      });
      for_each_value([&](std::size_t track, std::size_t index) {
        if (best_.tape[track].role != Role::vertex || index % 2 != 0) return;
        while (has(track, index + 1) && attempt([&](Tape& tape) { contract_edge(tape, track, index); })) continue;
      });
      for (std::size_t track = 0; track < best_.tape.size(); ++track) simplify_together(track);
      for_each_value([&](std::size_t track, std::size_t index) { simplify(track, index); });
      for_each_value([&](std::size_t track, std::size_t index) {
        if (before == improvements_ && index == 0 && best_.tape[track].role == Role::size) drop_at_random(track);
      });
    }
  }

 private:
  [[nodiscard]] bool goes_on() const { return tries_left_ > 0 && !judge_.is_late(); }
  [[nodiscard]] bool has(std::size_t track, std::size_t index) const {
    return track < best_.tape.size() && index < best_.tape[track].values.size();
  }

  // The tape may change under it.
  void for_each_value(const std::function<void(std::size_t, std::size_t)>& visit) {
    for (std::size_t track = 0; track < best_.tape.size(); ++track) {
      for (std::size_t index = 0; has(track, index) && goes_on(); ++index) visit(track, index);
    }
  }

  template <class Change>
  bool attempt(const Change& change) {
    if (!goes_on()) return false;
    Tape tape = best_.tape;
    change(tape);
    ReplayChooser chooser(tape);
    std::optional<MadeInput> input = judge_.make(chooser);
    if (!input || !is_smaller(*input, best_) || !tried_.insert(std::hash<std::string>()(input->text)).second)
      return false;
    --tries_left_;
    if (!still_fails_(*input)) return false;
    best_ = std::move(*input);
    ++improvements_;
    return true;
  }

  // Lowers a size, and takes as many items out of the lists at any place. Pairs matter where a length must stay even.
  void drop_items(std::size_t track, std::size_t index) {
    const auto size = [&] {
      return has(track, index) ? static_cast<UInt>(std::max<Int>(best_.tape[track].values[index], 0)) : 0;
    };
    const UInt most_places = size() <= 500 ? size() : 64;
    for (UInt count = std::bit_floor(size()); count > 0; count /= 2) {
      for (UInt first = 0, misses = 0; first + count <= size() && misses < most_places && goes_on();) {
        if (attempt([&](Tape& tape) { erase_items(tape, track, index, first, count); })) continue;
        first += count <= 2 ? 1 : count;
        ++misses;
      }
    }
  }

  // Where no aligned block can go, two stretches of any length often can, as when their effects cancel out.
  void drop_at_random(std::size_t track) {
    constexpr int kAttempts = 400;
    const auto drop = [&](Tape& tape) {
      const auto size = static_cast<UInt>(std::max<Int>(tape[track].values[0], 0));
      const UInt count = std::min(size, 1 + rng_.log_up_to(size));
      erase_items(tape, track, 0, rng_.up_to(size - count), count);
    };
    for (int k = 0; k < kAttempts && has(track, 0) && best_.values <= InputMaker::kFewValues; ++k) {
      attempt([&](Tape& tape) {
        drop(tape);
        if (k % 2 == 1) drop(tape);
      });
    }
  }

  static void erase_items(Tape& tape, std::size_t track, std::size_t index, UInt first, UInt count) {
    // Where a size is read again and again, its items follow those of the sizes before.
    UInt earlier = 0;
    for (const Int size : std::span(tape[track].values).first(index)) earlier += magnitude(size);
    for (Track& items : tape) {
      const UInt width = values_per_item(items, tape[track]);
      if (width == 0) continue;
      const auto at = [&](UInt item) {
        return items.values.begin() +
               static_cast<std::ptrdiff_t>(std::min<UInt>(width * (earlier + item), items.values.size()));
      };
      items.values.erase(at(first), at(first + count));
      if (items.role != Role::parent) continue;
      // Item k is the parent of vertex k + 2, and the vertices after those that went move down.
      for (Int& parent : items.values)
        parent -= std::clamp<Int>(parent - static_cast<Int>(first) - 1, 0, static_cast<Int>(count));
    }
    tape[track].values[index] -= static_cast<Int>(count);
  }

  // Joins the ends of an edge, which leaves a graph one vertex and one edge smaller, and as connected as it was.
  static void contract_edge(Tape& tape, std::size_t track, std::size_t index) {
    std::vector<Int>& ends = tape[track].values;
    const Int kept = std::min(ends[index], ends[index + 1]);
    const Int gone = std::max(ends[index], ends[index + 1]);
    const auto edge = ends.begin() + static_cast<std::ptrdiff_t>(index);
    ends.erase(edge, edge + 2);
    for (Int& end : ends) end = end == gone ? kept : end > gone ? end - 1 : end;
    for (Track& sizes : tape) {
      if (sizes.role == Role::size && sizes.values[0] > 0) --sizes.values[0];
    }
  }

  bool change_all(Role role, const std::function<Int(Int)>& change) {
    return attempt([&](Tape& tape) {
      for (Track& track : tape) {
        if (track.role == role) std::ranges::transform(track.values, track.values.begin(), change);
      }
    });
  }

  // Equal values, or differences, may be what matters.
  void simplify_together(std::size_t track) {
    constexpr std::size_t kMostDistinct = 30;
    const Role role = best_.tape[track].role;
    if (role == Role::size) return;
    const Int goal = best_.tape[track].simplest;
    const auto map_all = [&](const auto& change) { return change_all(role, change); };
    const auto lower = [&](Int value, UInt distance) {
      return towards(value, goal, std::min(distance, distance_between(value, goal)));
    };
    while (has(track, 0) && map_all([&](Int value) { return lower(value, (distance_between(value, goal) + 1) / 2); }))
      continue;
    for (UInt step = has(track, 0) ? std::bit_floor(distance_between(best_.tape[track].values[0], goal)) : 0; step > 0;
         step /= 2) {
      while (has(track, 0) && map_all([&](Int value) { return lower(value, step); })) continue;
    }
    if (!has(track, 1)) return;
    const std::multiset<Int> values(best_.tape[track].values.begin(), best_.tape[track].values.end());
    for (std::size_t seen = 0; const Int old : std::set(values.begin(), values.end())) {
      if (values.count(old) < 2 || ++seen > kMostDistinct) continue;
      lower_stepwise(old, goal, [&](Int from, Int to) {
        return has(track, 0) && map_all([&](Int value) { return value == from ? to : value; });
      });
    }
  }

  void simplify(std::size_t track, std::size_t index) {
    lower_stepwise(best_.tape[track].values[index], best_.tape[track].simplest, [&](Int /*from*/, Int to) {
      return has(track, index) && attempt([&](Tape& tape) { tape[track].values[index] = to; });
    });
  }

  // Tries the few simplest values, then steps down by powers of two, which keep a parity that may matter.
  void lower_stepwise(Int value, Int goal, const std::function<bool(Int, Int)>& change) const {
    constexpr UInt kSimplest = 4;
    for (UInt k = 0; k < std::min(kSimplest, distance_between(value, goal)); ++k) {
      if (change(value, towards(goal, value, k))) return;
    }
    if (value < 0 && value != kIntMin && change(value, -value)) return;
    for (UInt step = std::bit_floor(distance_between(value, goal)); step > 0 && goes_on(); step /= 2) {
      if (step <= distance_between(value, goal) && change(value, towards(value, goal, step)))
        value = towards(value, goal, step);
    }
  }

  Oracle& judge_;
  MadeInput best_;
  std::size_t tries_left_;
  const std::function<bool(const MadeInput&)>& still_fails_;
  Rng rng_{1};
  std::size_t improvements_ = 0;
  std::unordered_set<std::size_t> tried_;
};

}  // namespace

bool is_smaller(const MadeInput& a, const MadeInput& b) { return size_of(a) < size_of(b); }

void shrink(Oracle& judge, MadeInput input, std::size_t most_tries,
            const std::function<bool(const MadeInput&)>& still_fails) {
  Shrinker(judge, std::move(input), most_tries, still_fails).run();
}

}  // namespace whowins::analysis
