#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <iterator>
#include <utility>

#include "base/integers.hpp"

namespace whowins {

/// The SplitMix64 generator. The standard distributions differ between libraries, and one seed must give one result
/// everywhere.
class Rng {
 public:
  explicit Rng(UInt seed) : state_(seed) {}

  UInt bits() {
    UInt z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
  }

  /// Returns a number from 0 to `last`.
  UInt up_to(UInt last) { return static_cast<UInt>(bits() * (WideWord{last} + 1) >> 64); }
  std::size_t below(std::size_t count) {
    assert(count > 0);
    return static_cast<std::size_t>(up_to(count - 1));
  }
  /// Both ends are included.
  Int between(Int lo, Int hi) {
    assert(lo <= hi);
    return static_cast<Int>(static_cast<UInt>(lo) + up_to(static_cast<UInt>(hi) - static_cast<UInt>(lo)));
  }
  /// Returns a number from 0 to `last`, with every number of bits as likely.
  UInt log_up_to(UInt last) { return up_to(last >> up_to(static_cast<UInt>(std::bit_width(last | 1)) - 1)); }
  bool one_in(UInt count) { return up_to(count - 1) == 0; }

  template <class Range>
  auto& among(Range& range) {
    return std::begin(range)[static_cast<std::ptrdiff_t>(below(std::size(range)))];
  }
  template <class Range>
  void shuffle(Range& range) {
    for (std::size_t k = std::size(range); k > 1; --k) std::swap(range[k - 1], range[below(k)]);
  }

 private:
  UInt state_;
};

}  // namespace whowins
