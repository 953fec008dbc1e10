#include "base/numbers.hpp"

#include <bit>
#include <numeric>

#include "backend/vm/arithmetic.hpp"
#include "backend/vm/natives/natives.hpp"
#include "backend/vm/steps.hpp"
#include "base/text.hpp"

namespace whowins::vm::natives {
namespace {

void refuse_negative(Int n, std::string_view function) {
  if (n < 0) throw Fault{concat(function, "() cannot take the negative number ", n)};
}

UInt bits_in(Int n) { return static_cast<UInt>(std::bit_width(magnitude(n))); }

}  // namespace

Int abs(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [n] = take<1>(arguments);
  return n < 0 ? checked_subtract(0, n) : n;
}

Int isqrt(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [n] = take<1>(arguments);
  refuse_negative(n, "isqrt");
  return square_root(n);
}

Int is_prime(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [n] = take<1>(arguments);
  machine.meter().charge(steps::for_prime_test(bits_in(n)));
  return Int{whowins::is_prime(n)};
}

Int divisors(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [n] = take<1>(arguments);
  refuse_negative(n, "divisors");
  if (n == 0) return address(machine.heap().make(0));

  const std::vector<Int> found = divisors_of(n);
  machine.meter().charge(steps::for_divisors(bits_in(n), found.size()));
  return address(machine.heap().copy(found));
}

Int bit_count(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [n] = take<1>(arguments);
  return std::popcount(magnitude(n));
}

Int bit_length(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [n] = take<1>(arguments);
  return static_cast<Int>(bits_in(n));
}

Int gcd(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [a, b] = take<2>(arguments);
  machine.meter().charge(steps::for_gcd(bits_in(a | b)));
  const UInt divisor = std::gcd(magnitude(a), magnitude(b));
  if (divisor > kIntMax) throw_overflow(a, "gcd", b);
  return static_cast<Int>(divisor);
}

Int modular_power(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [base, exponent, modulus] = take<3>(arguments);
  machine.meter().charge(steps::for_modular_power(bits_in(exponent)));
  return checked_modular_power(base, exponent, modulus);
}

Int extended_add(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [a, b] = take<2>(arguments);
  if (is_infinite(a) && a == -b) throw Fault{"infinity less infinity is not a number"};
  if (is_infinite(a) || is_infinite(b)) return is_infinite(a) ? a : b;
  return unreserved(checked_add(a, b), lang::kInfinity);
}

Int extended_multiply(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [a, b] = take<2>(arguments);
  if (!is_infinite(a) && !is_infinite(b)) return unreserved(checked_multiply(a, b), lang::kInfinity);
  if (a == 0 || b == 0) throw Fault{"infinity times 0 is not a number"};
  return Int{sign(a)} * sign(b) * ir::kInfinite;
}

Int range_size(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [start, stop, step] = take<3>(arguments);
  const UInt size = checked_range_length(start, stop, step);
  if (size > kIntMax) {
    throw Fault{.cause = "overflow: the length of this range does not fit in 64 bits", .is_overflow = true};
  }
  return static_cast<Int>(size);
}

Int range_list(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [start, stop, step] = take<3>(arguments);
  const Sequence& list = machine.heap().make(checked_range_length(start, stop, step));
  for (std::size_t k = 0; k < list.size; ++k) list.items[k] = number_in_range(start, k, step);
  return address(list);
}

Int range_contains(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [n, start, stop, step] = take<4>(arguments);
  const UInt size = checked_range_length(start, stop, step);
  const Wide distance = Wide{n} - start;
  return Int{distance % step == 0 && distance / step >= 0 && distance / step < size};
}

Int range_item(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [start, place, step] = take<3>(arguments);
  return number_in_range(start, static_cast<UInt>(place), step);
}

}  // namespace whowins::vm::natives
