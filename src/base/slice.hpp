// Python's ranges and slices.
#pragma once

#include <cassert>
#include <cstddef>
#include <optional>

#include "base/integers.hpp"

namespace whowins {

/// Returns how many numbers Python's `range(start, stop, step)` has.
constexpr UInt range_length(Int start, Int stop, Int step) {
  assert(step != 0);
  if (step > 0 ? start >= stop : start <= stop) return 0;

  const UInt span = step > 0 ? static_cast<UInt>(stop) - static_cast<UInt>(start)
                             : static_cast<UInt>(start) - static_cast<UInt>(stop);
  return step == 1 ? span : (span - 1) / magnitude(step) + 1;
}

/// The indices that Python's `[start:stop:stride]` takes from a sequence of this size.
struct Slice {
  Int first;
  Int step;
  std::size_t count;

  constexpr Slice(Int size, std::optional<Int> start, std::optional<Int> stop, Int stride)
      : first(start_index(size, start, stride)),
        step(stride),
        count(static_cast<std::size_t>(range_length(first, stop_index(size, stop, stride), stride))) {}

  [[nodiscard]] constexpr std::size_t at(std::size_t k) const {
    return static_cast<std::size_t>(first + static_cast<Int>(k) * step);
  }

 private:
  static constexpr Int start_index(Int size, std::optional<Int> start, Int stride) {
    if (start) return clamped_index(size, *start, stride);
    return stride > 0 ? 0 : size - 1;
  }

  static constexpr Int stop_index(Int size, std::optional<Int> stop, Int stride) {
    if (stop) return clamped_index(size, *stop, stride);
    return stride > 0 ? size : -1;
  }

  // A slice that goes forwards may stop just past the last element, and one that goes backwards just before the first.
  static constexpr Int clamped_index(Int size, Int bound, Int stride) {
    const Int index = bound < 0 ? bound + size : bound;
    if (index < 0) return stride > 0 ? 0 : -1;
    if (index >= size) return stride > 0 ? size : size - 1;
    return index;
  }
};

}  // namespace whowins
