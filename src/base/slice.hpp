#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "base/integers.hpp"

namespace whowins {

/// How many numbers Python's `range(start, stop, step)` has. The step is not 0.
constexpr UInt range_length(Int start, Int stop, Int step) {
  if (step > 0 ? start >= stop : start <= stop) return 0;
  const UInt span = step > 0 ? static_cast<UInt>(stop) - static_cast<UInt>(start)
                             : static_cast<UInt>(start) - static_cast<UInt>(stop);
  return step == 1 ? span : (span - 1) / magnitude(step) + 1;
}

/// The indices that Python's `[start:stop:step]` takes from a sequence.
struct Slice {
  Int first;
  Int step;
  std::size_t count;

  constexpr Slice(Int size, std::optional<Int> start, std::optional<Int> stop, Int stride)
      : first(start        ? placed(*start, size, stride)
              : stride > 0 ? 0
                           : size - 1),
        step(stride),
        count(range_length(first,
                           stop         ? placed(*stop, size, stride)
                           : stride > 0 ? size
                                        : -1,
                           stride)) {}

  [[nodiscard]] constexpr std::size_t at(std::size_t k) const {
    return static_cast<std::size_t>(first + static_cast<Int>(k) * step);
  }

 private:
  static constexpr Int placed(Int bound, Int size, Int stride) {
    const Int from_start = bound < 0 ? bound + size : bound;
    return stride > 0 ? std::clamp<Int>(from_start, 0, size) : std::clamp<Int>(from_start, -1, size - 1);
  }
};

}  // namespace whowins
