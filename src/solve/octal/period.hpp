#pragma once

#include <algorithm>

#include "base/meter.hpp"
#include "solve/octal/code.hpp"
#include "solve/octal/values.hpp"

namespace whowins::octal {

/// G(n + length) = G(n) from n = `start` on.
struct Period {
  std::size_t start = 0;
  std::size_t length = 1;

  /// The first heap that this period gives the same value.
  [[nodiscard]] std::size_t fold(UInt heap) const {
    return static_cast<std::size_t>(heap < start ? heap : start + (heap - start) % length);
  }

  /// By the theorem of Guy and Smith, a period that holds within this many values holds for ever. Past them, the larger
  /// part of any split can shrink by a period and still be in it. That part must not vanish, so heap 0 cannot serve as
  /// the start.
  [[nodiscard]] std::size_t values_for_proof(const HeapRules& rules) const {
    return 2 * (std::max<std::size_t>(start, 1) + length) + rules.most_taken();
  }
};

/// Of the repetitions that run to the end of the values, the one that could be proved first. It may not hold beyond
/// them.
Period likeliest_period(const Values& values, Meter& meter);

}  // namespace whowins::octal
