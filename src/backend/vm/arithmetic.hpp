// This is Python's arithmetic in 64 bits. Each function returns what Python would, or throws a `Fault`.
#pragma once

#include <string_view>

#include "base/integers.hpp"
#include "base/slice.hpp"
#include "lang/check/types.hpp"
#include "lang/ir/primitives.hpp"

namespace whowins::vm {

// These are out of line, so that the inline functions stay small.
[[noreturn]] void throw_overflow(Int a, std::string_view operation, Int b);
[[noreturn]] void throw_division_by_zero();
[[noreturn]] void throw_zero_step();

inline Int checked_add(Int a, Int b) {
  Int sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) throw_overflow(a, "+", b);
  return sum;
}

inline Int checked_subtract(Int a, Int b) {
  Int difference = 0;
  if (__builtin_sub_overflow(a, b, &difference)) throw_overflow(a, "-", b);
  return difference;
}

inline bool product_overflows(Int a, Int b, Int& product) {
#ifdef __wasm__
  // WebAssembly has no instruction that reports an overflow, so there the general test is a call of a long function.
  if (a == static_cast<std::int32_t>(a) && b == static_cast<std::int32_t>(b)) {
    product = a * b;
    return false;
  }
#endif
  return __builtin_mul_overflow(a, b, &product);
}

inline Int checked_multiply(Int a, Int b) {
  Int product = 0;
  if (product_overflows(a, b, product)) throw_overflow(a, "*", b);
  return product;
}

// The processor traps when it divides the least Int by -1, so these two treat that divisor apart.
inline Int checked_quotient(Int a, Int b) {
  if (b == 0) throw_division_by_zero();
  return b == -1 ? checked_multiply(a, b) : floor_quotient(a, b);
}

inline Int checked_remainder(Int a, Int b) {
  if (b == 0) throw_division_by_zero();
  return b == -1 ? 0 : floor_remainder(a, b);
}

/// Returns how many numbers `range(start, stop, step)` has.
inline UInt checked_range_length(Int start, Int stop, Int step) {
  if (step == 0) throw_zero_step();
  return range_length(start, stop, step);
}

/// Returns the number at `index` of a range. It lies between the bounds, so a product that wraps round does no harm.
inline Int number_in_range(Int start, UInt index, Int step) {
  return static_cast<Int>(static_cast<UInt>(start) + index * static_cast<UInt>(step));
}

inline bool is_infinite(Int value) { return magnitude(value) == ir::kInfinite; }

/// Most values fail this quick test, and then need no other.
inline bool may_be_sentinel(Int value) { return value <= ir::kNoInt || value == ir::kInfinite; }

// These are the two checks of lang/ir/primitives.hpp, which return the value.
Int checked(Int value, lang::Classes sentinels);
Int unreserved(Int value, lang::Classes sentinels);

Int checked_power(Int base, Int exponent);
Int checked_shift_left(Int value, Int bits);
Int checked_shift_right(Int value, Int bits);
Int checked_modular_power(Int base, Int exponent, Int modulus);

}  // namespace whowins::vm
