// The integer types of every game, and arithmetic that cannot trap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include <whowins/winner.hpp>

namespace whowins {

using Int = std::int64_t;
using UInt = std::uint64_t;

/// The product of two `Int`s fits a `Wide`, and that of two `UInt`s a `WideWord`.
__extension__ using Wide = __int128;
__extension__ using WideWord = unsigned __int128;

inline constexpr Int kIntMin = std::numeric_limits<Int>::min();
inline constexpr Int kIntMax = std::numeric_limits<Int>::max();

/// Returns the absolute value, which for kIntMin fits only an unsigned type.
constexpr UInt magnitude(Int value) { return value < 0 ? 0 - static_cast<UInt>(value) : static_cast<UInt>(value); }

/// No `Int` is further from 0.
inline constexpr UInt kAnyMagnitude = magnitude(kIntMin);

constexpr int sign(Int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

/// These are Python's `//` and `%`, which round down. The quotient must exist.
template <class Integer>
constexpr Integer floor_quotient(Integer a, Integer b) {
  return a / b - (a % b != 0 && (a ^ b) < 0 ? 1 : 0);
}
template <class Integer>
constexpr Integer floor_remainder(Integer a, Integer b) {
  return a % b + (a % b != 0 && (a ^ b) < 0 ? b : 0);
}

/// Says who wins when Alice ends `lead` ahead.
template <class Integer>
constexpr Winner winner_of(Integer lead) {
  return static_cast<Winner>(static_cast<int>(lead > 0) - static_cast<int>(lead < 0));
}

/// Returns the lesser of a count and a size. The count is not narrowed first, since a size may have only 32 bits.
constexpr std::size_t at_most(UInt count, std::size_t size) {
  return count < size ? static_cast<std::size_t>(count) : size;
}

/// Returns the `Int` that is nearest to `value`.
constexpr Int nearest_int(Wide value) {
  if (value < kIntMin) return kIntMin;
  return value > kIntMax ? kIntMax : static_cast<Int>(value);
}

}  // namespace whowins
