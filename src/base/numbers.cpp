#include "base/numbers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace whowins {
namespace {

// As witnesses, these decide the Miller-Rabin test for every number below 2^64.
constexpr std::array<UInt, 12> kSmallPrimes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

UInt multiply_modulo(UInt a, UInt b, UInt modulus) {
  return modulus >> 32 == 0 ? a * b % modulus : static_cast<UInt>(WideWord{a} * b % modulus);
}

bool passes_miller_rabin(UInt n, UInt witness) {
  const int twos = std::countr_zero(n - 1);
  UInt x = power_modulo(witness, (n - 1) >> twos, n);
  if (x == 1) return true;
  for (int k = 1; k < twos && x != n - 1; ++k) x = multiply_modulo(x, x, n);
  return x == n - 1;
}

// Pollard's rho, for a composite number without small factors.
UInt some_factor(UInt n) {
  for (UInt offset = 1;; ++offset) {
    const auto step = [&](UInt x) { return (multiply_modulo(x, x, n) + offset) % n; };
    UInt factor = 1;
    for (UInt slow = 2, fast = 2; factor == 1; factor = std::gcd(slow > fast ? slow - fast : fast - slow, n)) {
      slow = step(slow);
      fast = step(step(fast));
    }
    if (factor != n) return factor;
  }
}

}  // namespace

UInt power_modulo(UInt base, UInt exponent, UInt modulus) {
  UInt power = 1 % modulus;
  for (base %= modulus; exponent > 0; exponent /= 2, base = multiply_modulo(base, base, modulus)) {
    if (exponent % 2 == 1) power = multiply_modulo(power, base, modulus);
  }
  return power;
}

Int square_root(Int n) {
  auto root = static_cast<Int>(std::sqrt(static_cast<double>(n)));
  while (Wide{root} * root > n) --root;
  while (Wide{root + 1} * (root + 1) <= n) ++root;
  return root;
}

bool is_prime(Int n) {
  if (n < 2) return false;
  const auto number = static_cast<UInt>(n);
  for (const UInt prime : kSmallPrimes) {
    if (number % prime == 0) return number == prime;
  }
  constexpr UInt kFirstFoolingFour = 3'215'031'751;
  const auto witnesses = std::span(kSmallPrimes).first(number < kFirstFoolingFour ? 4 : kSmallPrimes.size());
  return number < UInt{41} * 41 ||
         std::ranges::all_of(witnesses, [&](UInt witness) { return passes_miller_rabin(number, witness); });
}

std::vector<Int> prime_factors(Int n) {
  std::vector<Int> factors;
  for (Int d = 2; d < 200 && d * d <= n; d += d == 2 ? 1 : 2) {
    for (; n % d == 0; n /= d) factors.push_back(d);
  }
  for (std::vector<Int> waiting(n > 1 ? 1 : 0, n); !waiting.empty();) {
    const Int next = waiting.back();
    waiting.pop_back();
    if (is_prime(next)) {
      factors.push_back(next);
    } else {
      const auto factor = static_cast<Int>(some_factor(static_cast<UInt>(next)));
      waiting.insert(waiting.end(), {factor, next / factor});
    }
  }
  std::ranges::sort(factors);
  return factors;
}

std::vector<Int> divisors_of(Int n) {
  std::vector<Int> divisors{1};
  std::size_t newest = 0;  // where those with the highest power of the last prime start
  Int last = 0;
  for (const Int prime : prime_factors(n)) {
    const std::size_t end = divisors.size();
    for (std::size_t k = prime == last ? newest : 0; k < end; ++k) divisors.push_back(divisors[k] * prime);
    newest = end;
    last = prime;
  }
  std::ranges::sort(divisors);
  return divisors;
}

Int mex(std::span<const Int> values) {
  UInt low = 0;
  for (const Int value : values) low |= static_cast<UInt>(value) < 64 ? UInt{1} << value : 0;
  if (low != ~UInt{0}) return std::countr_one(low);
  std::vector<bool> seen(values.size() + 1);
  for (const Int value : values) {
    if (static_cast<UInt>(value) < seen.size()) seen[static_cast<std::size_t>(value)] = true;
  }
  std::size_t least = 0;
  while (least < seen.size() && seen[least]) ++least;
  return static_cast<Int>(least);
}

}  // namespace whowins
