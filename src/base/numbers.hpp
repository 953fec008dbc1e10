// A little number theory, exact for all 64-bit values.
#pragma once

#include <span>
#include <vector>

#include "base/integers.hpp"

namespace whowins {

/// The modulus must not be 0.
UInt power_modulo(UInt base, UInt exponent, UInt modulus);

/// Returns the square root, rounded down, of a number that is not negative.
Int square_root(Int n);

bool is_prime(Int n);

/// Returns the prime factors of a positive number, ascending and with repeats, in about n^(1/4) steps.
std::vector<Int> prime_factors(Int n);

/// Returns the divisors of a positive number, ascending.
std::vector<Int> divisors_of(Int n);

/// Returns the least number from 0 up that is not among the values, in linear time.
Int mex(std::span<const Int> values);

}  // namespace whowins
