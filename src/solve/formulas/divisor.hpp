#pragma once

#include <bit>
#include <concepts>
#include <limits>

#include "base/integers.hpp"

namespace whowins::formulas {

/// Tests divisibility without dividing. Multiplying by the inverse of the odd part maps its multiples, and nothing
/// else, to the smallest values; the power of two shows in the low bits.
template <std::unsigned_integral Unsigned>
class Divisor {
 public:
  /// A divisor of 0, or one too large for the type, divides only 0.
  explicit Divisor(UInt divisor) {
    constexpr Unsigned kLargest = std::numeric_limits<Unsigned>::max();
    if (divisor == 0 || divisor > kLargest) return;

    const int twos = std::countr_zero(divisor);
    const auto odd = static_cast<Unsigned>(divisor >> twos);

    // An odd number is its own inverse in the lowest three bits, and each of Newton's steps doubles the bits that are
    // right.
    inverse_ = odd;
    for (int step = 0; step < 5; ++step) inverse_ *= 2 - odd * inverse_;
    largest_quotient_ = kLargest / odd;
    low_bits_ = (Unsigned{1} << twos) - 1;
  }

  /// Gives 1 or 0 rather than a `bool`, so that a loop which adds these up is vectorised.
  [[nodiscard]] Unsigned divides(Unsigned value) const {
    return Unsigned{value * inverse_ <= largest_quotient_} & Unsigned{(value & low_bits_) == 0};
  }

 private:
  Unsigned inverse_ = 1;
  Unsigned largest_quotient_ = 0;
  Unsigned low_bits_ = 0;
};

}  // namespace whowins::formulas
