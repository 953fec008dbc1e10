// A little number theory, exact for all 64-bit values.
#pragma once

#include <span>
#include <vector>

#include "base/integers.hpp"

namespace whowins {

UInt power_modulo(UInt base, UInt exponent, UInt modulus);
/// Of a number that is not negative, rounded down.
Int square_root(Int n);
bool is_prime(Int n);
/// Of a positive number, ascending and with repeats.
std::vector<Int> prime_factors(Int n);
/// Of a positive number, ascending.
std::vector<Int> divisors_of(Int n);
/// The least number from 0 up that is not among the values.
Int mex(std::span<const Int> values);

}  // namespace whowins
