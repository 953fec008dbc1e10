// These functions say how many steps the machine's work counts as.
//
// A step stands for a few nanoseconds: one pass of a short loop, or one call. Instructions that run straight on count
// nothing, and work that grows with a sequence counts in proportion. The figures need only be of the right order, but
// they decide which inputs a limit on steps lets through, so a change to one changes what a seed gives.
#pragma once

#include <bit>

#include "base/integers.hpp"

namespace whowins::vm::steps {

/// Going back to a choice restores the heap and the registers, and enters the interpreter again.
inline constexpr UInt kRetry = 2;
/// An object that does not fit the arena comes from the general allocator.
inline constexpr UInt kBlock = 4;
/// A read goes through the feed, which parses or makes up the value.
inline constexpr UInt kRead = 4;

/// A look-up in a dict mostly misses the processor's cache once.
inline constexpr UInt kLookUp = 2;

/// A binary search among this many takes a step for every two comparisons.
constexpr UInt to_search(UInt items) { return static_cast<UInt>(std::bit_width(items)) / 2; }

/// Words that are copied, filled or counted in bulk go eight to a step. Making an object pays for filling it.
constexpr UInt to_copy(UInt words) { return words / 8; }

/// Items that are looked at one by one go four to a step.
constexpr UInt to_scan(UInt items) { return items / 4; }

/// Items that each need a few operations, such as the digits of a number, go two to a step.
constexpr UInt to_process(UInt items) { return items / 2; }

/// Sorting takes n log n cheap comparisons. Those of sequences count their own steps as well.
constexpr UInt to_sort(UInt items) { return items * static_cast<UInt>(std::bit_width(items)) / 8; }

// The rest take the number of bits of an operand.

/// Each bit of the exponent takes up to two products with a remainder.
constexpr UInt for_modular_power(UInt bits) { return 2 * bits; }

/// The binary algorithm takes a shift and a subtraction for each bit.
constexpr UInt for_gcd(UInt bits) { return bits / 4; }

/// The test raises several bases to a power, and a larger number is slower in each product.
constexpr UInt for_prime_test(UInt bits) { return bits * bits / 8; }

/// There is a fixed cost, one for each divisor, and that of factoring, which grows as the fourth root of the number.
constexpr UInt for_divisors(UInt bits, UInt divisors) { return 20 + 4 * divisors + (UInt{4} << (bits / 4)); }

}  // namespace whowins::vm::steps
