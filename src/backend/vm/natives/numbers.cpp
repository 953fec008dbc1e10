#include "base/numbers.hpp"

#include <numeric>

#include "backend/vm/arithmetic.hpp"
#include "backend/vm/natives/natives.hpp"
#include "base/text.hpp"

namespace whowins::vm::natives {
namespace {

Int not_negative(Int n, std::string_view function) {
  if (n < 0) throw Fault{concat(function, "() cannot take the negative number ", n)};
  return n;
}

UInt bits_in(Int n) { return static_cast<UInt>(std::bit_width(magnitude(n))); }

}  // namespace

Int abs(Machine& /*machine*/, const Int* x, const NativeCall& /*call*/) {
  return x[0] < 0 ? checked_subtract(0, x[0]) : x[0];
}

Int isqrt(Machine& /*machine*/, const Int* x, const NativeCall& /*call*/) {
  return square_root(not_negative(x[0], "isqrt"));
}

Int is_prime(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  machine.meter().charge(bits_in(x[0]) * bits_in(x[0]) / 8);
  return Int{whowins::is_prime(x[0])};
}

Int divisors(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  if (not_negative(x[0], "divisors") == 0) return address(machine.heap().make(0));
  const std::vector<Int> found = divisors_of(x[0]);
  machine.meter().charge(20 + 4 * found.size() + (UInt{4} << bits_in(x[0]) / 4));
  return address(machine.heap().copy(found));
}

Int bit_count(Machine& /*machine*/, const Int* x, const NativeCall& /*call*/) { return std::popcount(magnitude(x[0])); }

Int bit_length(Machine& /*machine*/, const Int* x, const NativeCall& /*call*/) {
  return static_cast<Int>(bits_in(x[0]));
}

Int gcd(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  machine.meter().charge(bits_in(x[0] | x[1]) / 4);
  const UInt divisor = std::gcd(magnitude(x[0]), magnitude(x[1]));
  if (divisor > kIntMax) overflow(x[0], "gcd", x[1]);
  return static_cast<Int>(divisor);
}

Int modular_power(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  machine.meter().charge(2 * bits_in(x[1]));
  return checked_modular_power(x[0], x[1], x[2]);
}

Int range_size(Machine& /*machine*/, const Int* x, const NativeCall& /*call*/) {
  const UInt size = checked_range_length(x[0], x[1], x[2]);
  if (size > kIntMax)
    throw Fault{.cause = "overflow: the length of this range does not fit in 64 bits", .is_overflow = true};
  return static_cast<Int>(size);
}

Int range_list(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Sequence& list = machine.heap().make(checked_range_length(x[0], x[1], x[2]));
  for (std::size_t k = 0; k < list.size; ++k) list.items[k] = number_in_range(x[0], k, x[2]);
  return address(list);
}

Int range_contains(Machine& /*machine*/, const Int* x, const NativeCall& /*call*/) {
  const UInt size = checked_range_length(x[1], x[2], x[3]);
  const Wide distance = Wide{x[0]} - x[1];
  const Int step = x[3];
  return Int{distance % step == 0 && distance / step >= 0 && distance / step < size};
}

Int range_item(Machine& /*machine*/, const Int* x, const NativeCall& /*call*/) {
  return number_in_range(x[0], static_cast<UInt>(x[1]), x[2]);
}

}  // namespace whowins::vm::natives
