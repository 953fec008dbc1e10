// Python's arithmetic in 64 bits: what Python would answer, or a Fault.
#pragma once

#include <string_view>

#include "base/integers.hpp"

namespace whowins::vm {

[[noreturn]] void overflow(Int a, std::string_view operation, Int b);
[[noreturn]] void division_by_zero();

inline Int checked_add(Int a, Int b) {
  Int sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) overflow(a, "+", b);
  return sum;
}

inline Int checked_subtract(Int a, Int b) {
  Int difference = 0;
  if (__builtin_sub_overflow(a, b, &difference)) overflow(a, "-", b);
  return difference;
}

inline Int checked_multiply(Int a, Int b) {
  Int product = 0;
  if (__builtin_mul_overflow(a, b, &product)) overflow(a, "*", b);
  return product;
}

inline Int checked_quotient(Int a, Int b) {
  if (b == 0) division_by_zero();
  return b == -1 ? checked_multiply(a, b) : floor_quotient(a, b);
}

inline Int checked_remainder(Int a, Int b) {
  if (b == 0) division_by_zero();
  return b == -1 ? 0 : floor_remainder(a, b);
}

Int checked_power(Int base, Int exponent);
Int checked_shift_left(Int value, Int bits);
Int checked_shift_right(Int value, Int bits);
Int modular_power(Int base, Int exponent, Int modulus);

}  // namespace whowins::vm
