// Python's arithmetic, that of games, and ranges.
#pragma once

// @as_is
// Keeps the compiler from warning of a comparison that always has the same result.
Int as_is(Int x) { return x; }

// @floor_div
Int floor_div(Int a, Int b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }

// @floor_mod
Int floor_mod(Int a, Int b) {
  Int r = b == -1 ? 0 : a % b;
  return r != 0 && (r < 0) != (b < 0) ? r + b : r;
}

// @magnitude
UInt magnitude(Int x) { return x < 0 ? 0ULL - x : x; }

// @extended_sum
Int extended_sum(Int a, Int b) { return std::abs(a) == kInf ? a : std::abs(b) == kInf ? b : a + b; }

// @extended_product
Int extended_product(Int a, Int b) {
  if (std::abs(a) != kInf && std::abs(b) != kInf) return a * b;
  return (a < 0) == (b < 0) ? kInf : -kInf;
}

// @gcd_of
Int gcd_of(Int a, Int b) { return std::gcd(magnitude(a), magnitude(b)); }

// @shifted_left
Int shifted_left(Int a, Int bits) { return bits > 63 ? 0 : UInt(a) << bits; }

// @shifted_right
Int shifted_right(Int a, Int bits) { return a >> std::min(bits, 63LL); }

// @int_pow
Int int_pow(Int base, Int exponent) {
  Int result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result *= base;
    if (exponent > 1) base *= base;
  }
  return result;
}

// @mod_product
// Both factors are below the modulus, which is at most 2^63.
UInt mod_product(UInt a, UInt b, UInt m) {
  if (m >> 32 == 0) return a * b % m;
#ifdef __SIZEOF_INT128__
  return __uint128_t(a) * b % m;
#else
  UInt product = 0;
  for (; b > 0; b /= 2, a = 2 * a >= m ? 2 * a - m : 2 * a) {
    if (b % 2 == 1) product = product + a >= m ? product + a - m : product + a;
  }
  return product;
#endif
}

// @mod_pow
Int mod_pow(Int base, Int exponent, Int modulus) {
  UInt m = magnitude(modulus), x = (base < 0 ? m - magnitude(base) % m : base) % m;
  if (exponent < 0) {
    // Euclid's algorithm finds the inverse. The factors alternate in sign, so only their sizes are kept.
    UInt a = x, b = m, factor = 1, next = 0;
    bool is_negative = false;
    for (; b != 0; is_negative = !is_negative) {
      factor += a / b * next;
      a %= b;
      std::swap(a, b);
      std::swap(factor, next);
    }
    x = (is_negative ? m - factor : factor) % m;
  }
  UInt power = 1 % m;
  for (UInt e = magnitude(exponent); e > 0; e /= 2, x = mod_product(x, x, m)) {
    if (e % 2 == 1) power = mod_product(power, x, m);
  }
  return modulus < 0 && power != 0 ? power - m : power;
}

// @isqrt
Int isqrt(Int n) {
  UInt root = __builtin_sqrt(n), square = n;
  while (root * root > square) --root;
  while ((root + 1) * (root + 1) <= square) ++root;
  return root;
}

// @is_prime
// The Miller-Rabin test, with bases that decide it for 64 bits. The first four decide it for small numbers.
bool is_prime(Int n) {
  const Int bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (n < 2) return false;
  for (Int p : bases) {
    if (n % p == 0) return n == p;
  }
  for (Int p : bases) {
    if (n < 1681 || (p > 7 && n < 3215031751)) break;
    Int d = (n - 1) >> __builtin_ctzll(n - 1), x = mod_pow(p, d, n);
    if (x == 1) continue;
    for (; x != n - 1 && d < (n - 1) / 2; d *= 2) x = mod_product(x, x, n);
    if (x != n - 1) return false;
  }
  return true;
}

// @prime_factor
// Some prime that divides n, by trial division and then by Pollard's rho.
Int prime_factor(Int n) {
  for (Int d = 2; d < 200; ++d) {
    if (n % d == 0) return d;
  }
  for (UInt offset = 1; !is_prime(n); ++offset) {
    auto step = [&](UInt x) { return (mod_product(x, x, n) + offset) % n; };
    Int factor = 1;
    for (Int slow = 2, fast = 2; factor == 1; factor = gcd_of(slow - fast, n)) {
      slow = step(slow);
      fast = step(step(fast));
    }
    n = factor;
  }
  return n;
}

// @divisors
vector<Int> divisors(Int n) {
  vector<Int> found(n > 0, 1);
  while (n > 1) {
    Int p = prime_factor(n), without_p = len(found);
    for (; n % p == 0; n /= p) {
      for (Int k = 0; k < without_p; ++k) found.push_back(found[len(found) - without_p] * p);
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

// @bit_count
Int bit_count(Int x) { return __builtin_popcountll(magnitude(x)); }

// @bit_length
Int bit_length(Int x) { return x == 0 ? 0 : 64 - __builtin_clzll(magnitude(x)); }

// @range_size
Int range_size(Int start, Int stop, Int step) {
  if (step > 0 ? start >= stop : start <= stop) return 0;
  return ((step > 0 ? UInt(stop) - start : UInt(start) - stop) - 1) / magnitude(step) + 1;
}

// @range_item
Int range_item(Int start, Int index, Int step) { return start + UInt(index) * step; }

// @Range
// Python's range. It counts its passes, so that a step beyond the stop cannot overflow.
struct Range {
  Int value, stride;
  UInt left;

  Range(Int start, Int stop, Int step) : value(start), stride(step), left(range_size(start, stop, step)) {}
  Range begin() const { return *this; }
  Range end() const { return *this; }
  bool operator!=(const Range& /*end*/) const { return left != 0; }
  Int operator*() const { return value; }
  void operator++() { value = range_item(value, 1, stride), --left; }
};

// @range_list
vector<Int> range_list(Int start, Int stop, Int step = 1) {
  vector<Int> numbers(range_size(start, stop, step));
  for (Int k = 0; k < len(numbers); ++k) numbers[k] = range_item(start, k, step);
  return numbers;
}

// @in_range
bool in_range(Int x, Int start, Int stop, Int step = 1) {
  if (step > 0) return start <= x && x < stop && (UInt(x) - start) % step == 0;
  return stop < x && x <= start && (UInt(start) - x) % magnitude(step) == 0;
}
