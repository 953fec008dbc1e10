#include "backend/vm/arithmetic.hpp"

#include <algorithm>
#include <utility>

#include "backend/vm/heap.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace whowins::vm {
namespace {

constexpr Int kSignBit = 63;

void refuse_negative_shift(Int bits) {
  if (bits < 0) throw Fault{concat("cannot shift by the negative count ", bits)};
}

// This is Euclid's extended algorithm.
UInt modular_inverse(UInt value, UInt modulus) {
  Wide factor = 1;
  Wide next_factor = 0;
  for (UInt next = modulus; next != 0;) {
    factor = std::exchange(next_factor, factor - static_cast<Wide>(value / next) * next_factor);
    value = std::exchange(next, value % next);
  }

  if (value != 1) throw Fault{"the base has no inverse for this modulus, so its exponent cannot be negative"};
  return static_cast<UInt>(floor_remainder<Wide>(factor, modulus));
}

}  // namespace

void throw_overflow(Int a, std::string_view operation, Int b) {
  throw Fault{.cause = concat("overflow: ", a, ' ', operation, ' ', b, " does not fit in 64 bits"),
              .is_overflow = true};
}

void throw_division_by_zero() { throw Fault{"division by zero"}; }

void throw_zero_step() { throw Fault{"the step of a range cannot be zero"}; }

Int checked(Int value, lang::Classes sentinels) {
  if ((sentinels & lang::kNone) != 0 && value == ir::kNoInt) {
    throw Fault{"this is None, which cannot be used here", "a function gives None if it ends without 'return'"};
  }
  if ((sentinels & lang::kInfinity) != 0 && is_infinite(value)) {
    throw Fault{"this is infinite, and an int is needed here",
                "infinity can be compared, added, subtracted and multiplied"};
  }
  return value;
}

Int unreserved(Int value, lang::Classes sentinels) {
  const bool passes_for_none = (sentinels & lang::kNone) != 0 && value == ir::kNoInt;
  const bool passes_for_infinity = (sentinels & lang::kInfinity) != 0 && magnitude(value) >= ir::kInfinite;
  if (!passes_for_none && !passes_for_infinity) return value;
  throw Fault{
      .cause = concat("overflow: ", value, " does not fit in 64 bits beside ", passes_for_none ? "None" : "infinity"),
      .is_overflow = true};
}

Int checked_power(Int base, Int exponent) {
  if (exponent < 0) {
    throw Fault{concat("the negative exponent ", exponent, " gives a float, and floats are not supported")};
  }
  if (exponent == 0) return 1;
  if (magnitude(base) <= 1) return exponent % 2 == 0 ? base * base : base;

  // Any other base overflows within 64 passes.
  Int power = 1;
  for (Int k = 0; k < exponent; ++k) {
    if (product_overflows(power, base, power)) throw_overflow(base, "**", exponent);
  }
  return power;
}

Int checked_shift_left(Int value, Int bits) {
  refuse_negative_shift(bits);
  if (value == 0) return 0;
  if (bits > kSignBit || value << bits >> bits != value) throw_overflow(value, "<<", bits);
  return value << bits;
}

Int checked_shift_right(Int value, Int bits) {
  refuse_negative_shift(bits);
  return value >> std::min<Int>(bits, kSignBit);
}

Int checked_modular_power(Int base, Int exponent, Int modulus) {
  if (modulus == 0) throw Fault{"the modulus of pow() is zero"};

  // The result takes the sign of the modulus, as a remainder does.
  const UInt size = magnitude(modulus);
  auto residue = static_cast<UInt>(floor_remainder<Wide>(base, size));
  if (exponent < 0) residue = modular_inverse(residue, size);
  return static_cast<Int>(floor_remainder<Wide>(power_modulo(residue, magnitude(exponent), size), modulus));
}

}  // namespace whowins::vm
