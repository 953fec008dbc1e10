#include "oracle/climb.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

namespace whowins::oracle {
namespace {

using inputs::Role;
using inputs::Tape;
using inputs::Track;

// A climb ends because each step must add a value or a bit.
std::pair<UInt, UInt> height_of(const inputs::MadeInput& input) {
  UInt bits = 0;
  for (const std::size_t track : numeric_tracks_of(input.tape)) {
    for (const Int value : input.tape[track].values) bits += static_cast<UInt>(std::bit_width(magnitude(value)));
  }
  return {input.values, bits};
}

// Moves one or two numbers a little.
Tape nudged(Tape tape, Rng& rng) {
  const std::vector<std::size_t> tracks = numeric_tracks_of(tape);
  for (UInt count = tracks.empty() ? 0 : 1 + rng.up_to(2); count > 0; --count) {
    Int& value = rng.among(tape[rng.among(tracks)].values);
    const Wide distance = 1 + rng.log_up_to(3);
    value = nearest_int(rng.one_in(2) ? value + distance : value - distance);
  }
  return tape;
}

class Climber {
 public:
  Climber(Sample from, const Trial& trial, Rng& rng) : best_(std::move(from)), trial_(trial), rng_(rng) {}

  // The numbers grow first, because each try takes longer once the input is long.
  Sample run(inputs::Scale goal) {
    constexpr int kMostMisses = 10;
    constexpr int kTriesWhileShort = 30;
    constexpr int kTriesOnceLong = 3;

    Growth growth;
    for (int misses = 0; misses < kMostMisses && best_.input.magnitude < goal.magnitude;) {
      // What has worked is likely to work again.
      if (misses > 0) growth = draw_growth();
      misses = step_to(grown(growth), kTriesWhileShort) ? 0 : misses + 1;
    }
    for (int misses = 0; misses < kMostMisses && best_.input.length < goal.length;) {
      if (!step_to(lengthened(goal.length), kTriesOnceLong)) ++misses;
    }
    return std::move(best_);
  }

 private:
  struct Growth {
    enum class Kind { multiply, add_an_earlier_input, shift };

    Kind kind = Kind::multiply;
    Int factor = 2;
    std::optional<std::size_t> only_track;
  };

  // Squares need the factor 4, triangular numbers 9, digits 10, and Fibonacci numbers a sum.
  Growth draw_growth() {
    using enum Growth::Kind;
    static constexpr std::array kKinds{multiply, multiply, multiply, add_an_earlier_input, shift};
    static constexpr std::array<Int, 8> kFactors{2, 2, 2, 3, 4, 5, 9, 10};

    Growth growth{rng_.among(kKinds), rng_.among(kFactors)};
    const std::vector<std::size_t> tracks = numeric_tracks_of(best_.input.tape);
    if (!tracks.empty() && rng_.one_in(3)) growth.only_track = rng_.among(tracks);
    return growth;
  }

  Tape grown(const Growth& growth) {
    Tape tape = best_.input.tape;
    const Wide shift = Wide{std::bit_floor(best_.input.magnitude | 1)} * growth.factor;
    for (const std::size_t track : numeric_tracks_of(tape)) {
      if (growth.only_track && track != *growth.only_track) continue;

      std::vector<Int>& values = tape[track].values;
      for (std::size_t k = 0; k < values.size(); ++k) {
        const Wide value = values[k];
        const bool has_earlier = track < earlier_.size() && k < earlier_[track].values.size();
        switch (growth.kind) {
          case Growth::Kind::multiply: values[k] = nearest_int(value * growth.factor); break;
          case Growth::Kind::shift: values[k] = nearest_int(value + shift); break;
          case Growth::Kind::add_an_earlier_input:
            values[k] = nearest_int(value + (has_earlier ? earlier_[track].values[k] : value));
            break;
        }
      }
    }
    return tape;
  }

  // About doubles one size. Equal items cancel out in many games, so each new item is a copy that comes twice.
  Tape lengthened(UInt goal) {
    Tape tape = best_.input.tape;
    std::vector<Track*> sizes;
    for (Track& track : tape) {
      if (track.role == Role::size && track.values.size() == 1) sizes.push_back(&track);
    }
    if (sizes.empty()) return tape;

    Track& size = *rng_.among(sizes);
    const Wide length = size.values[0];
    const Wide room = std::min<Wide>(goal, size.bounds.hi) - length;
    const auto pairs = static_cast<UInt>(std::max<Wide>(std::min(length + 1, room) / 2, 0));
    const UInt seed = rng_.bits();
    for (Track& items : tape) {
      const auto width = static_cast<std::size_t>(values_per_item(items, size));
      if (width == 0) continue;

      // Every track copies the same items.
      Rng picks(seed);
      const std::vector<Int> old = items.values;
      for (UInt pair = 0; pair < pairs; ++pair) {
        const auto item = std::span(old).subspan(width * picks.below(old.size() / width), width);
        for (int copy = 0; copy < 2; ++copy) items.values.insert(items.values.end(), item.begin(), item.end());
      }
    }
    size.values[0] += static_cast<Int>(2 * pairs);
    return tape;
  }

  // Looks near the tape for a higher input with the same answer. While tries are cheap the tape itself comes last, so
  // that the low digits do not all end up as 0.
  bool step_to(const Tape& tape, int tries) {
    const int plain_try = best_.input.values < kShortInput ? tries - 1 : 0;
    for (int k = 0; k < tries; ++k) {
      std::optional<Sample> next = trial_(k == plain_try ? tape : nudged(tape, rng_));
      if (!next || next->right.text != best_.right.text || height_of(next->input) <= height_of(best_.input)) continue;

      earlier_ = std::exchange(best_, std::move(*next)).input.tape;
      return true;
    }
    return false;
  }

  static constexpr UInt kShortInput = 30;

  Sample best_;
  Tape earlier_;  // of the step before the best
  const Trial& trial_;
  Rng& rng_;
};

}  // namespace

Sample climb(Sample from, inputs::Scale goal, const Trial& trial, Rng& rng) {
  return Climber(std::move(from), trial, rng).run(goal);
}

}  // namespace whowins::oracle
