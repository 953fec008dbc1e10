#include "base/numbers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <numeric>

namespace whowins {
namespace {

// As witnesses, these decide the Miller-Rabin test for every number below 2^64.
constexpr std::array<UInt, 12> kSmallPrimes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

// A 128-bit remainder is several times slower, so it is used only where the product needs it.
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

// Pollard's rho method finds a factor of a composite number that has no small ones.
UInt some_factor(UInt n) {
  for (UInt offset = 1;; ++offset) {
    const auto step = [&](UInt x) { return (multiply_modulo(x, x, n) + offset) % n; };
    UInt slow = 2;
    UInt fast = 2;
    UInt factor = 1;
    while (factor == 1) {
      slow = step(slow);
      fast = step(step(fast));
      factor = std::gcd(slow > fast ? slow - fast : fast - slow, n);
    }
    if (factor != n) return factor;
  }
}

}  // namespace

UInt power_modulo(UInt base, UInt exponent, UInt modulus) {
  assert(modulus != 0);
  UInt power = 1 % modulus;
  base %= modulus;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) power = multiply_modulo(power, base, modulus);
    base = multiply_modulo(base, base, modulus);
  }
  return power;
}

Int square_root(Int n) {
  assert(n >= 0);
  // A double has too few bits, so its root may be off by one.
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

  constexpr UInt kNextPrime = 41;
  if (number < kNextPrime * kNextPrime) return true;

  // This is the least composite number that passes the test with the first four witnesses.
  constexpr UInt kFirstFoolingFour = 3'215'031'751;
  const auto witnesses = std::span(kSmallPrimes).first(number < kFirstFoolingFour ? 4 : kSmallPrimes.size());
  return std::ranges::all_of(witnesses, [&](UInt witness) { return passes_miller_rabin(number, witness); });
}

std::vector<Int> prime_factors(Int n) {
  // Division finds factors below this sooner than Pollard's rho, which may also fail on them.
  constexpr Int kTrialLimit = 200;

  assert(n > 0);
  std::vector<Int> factors;
  for (Int divisor = 2; divisor < kTrialLimit && divisor * divisor <= n; divisor += divisor == 2 ? 1 : 2) {
    for (; n % divisor == 0; n /= divisor) factors.push_back(divisor);
  }

  std::vector<Int> waiting;
  if (n > 1) waiting.push_back(n);
  while (!waiting.empty()) {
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
  std::size_t first_new = 0;
  Int last_prime = 0;
  for (const Int prime : prime_factors(n)) {
    // A prime that comes again multiplies only the divisors that it made the time before.
    const std::size_t begin = prime == last_prime ? first_new : 0;
    const std::size_t end = divisors.size();
    for (std::size_t k = begin; k < end; ++k) divisors.push_back(divisors[k] * prime);
    first_new = end;
    last_prime = prime;
  }

  std::ranges::sort(divisors);
  return divisors;
}

Int mex(std::span<const Int> values) {
  // The answer is almost always below 64, and then one word of bits finds it without allocating.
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
