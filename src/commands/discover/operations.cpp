#include "commands/discover/operations.hpp"

#include <algorithm>
#include <numeric>

#include "base/numbers.hpp"

namespace whowins::commands::discover {
namespace {

// Each operation gets a loop of its own, in which it is inlined.
template <class Function>
constexpr Operation::Meaning meaning(Function /*stateless*/) {
  return {[](Cell left, Cell right) -> Int { return Function()(left, right); },
          [](const Column& left, const Column& right, Column& result) {
            for (std::size_t row = 0; row < kRows; ++row) {
              const Int value = Function()(left[row], right[row]);
              if (!fits_a_cell(value)) return false;
              result[row] = static_cast<Cell>(value);
            }
            return true;
          }};
}

// Five times its square fits an `Int`.
constexpr Int kLargestForGold = 1'000'000'000;

using enum Phrase::Binding;
using enum Operation::Arity;

constexpr auto kOperations = std::to_array<Operation>({
    {1, commutative, "L + R", sum, sum, sum, 40, meaning([](Int a, Int b) { return a + b; })},
    {1, ordered, "L - R", sum, sum, product, 40, meaning([](Int a, Int b) { return a - b; })},
    {1, commutative, "L * R", product, product, atom, 40, meaning([](Int a, Int b) { return a * b; })},
    {1, ordered, "L // R", product, product, atom, 60, meaning([](Cell a, Cell b) { return quotient(a, b); })},
    {2, commutative, "min(L, R)", atom, loosest, loosest, 40, meaning([](Int a, Int b) { return std::min(a, b); })},
    {2, commutative, "max(L, R)", atom, loosest, loosest, 40, meaning([](Int a, Int b) { return std::max(a, b); })},
    {2, commutative, "abs(L - R)", atom, sum, product, 40, meaning([](Int a, Int b) { return std::abs(a - b); })},
    {1, ordered, "L % R", product, product, atom, 60, meaning([](Cell a, Cell b) { return remainder(a, b); })},
    {2, commutative, "L ^ R", bitwise, atom, atom, 40, meaning([](Int a, Int b) { return a ^ b; })},
    {3, commutative, "L & R", bitwise, atom, atom, 40, meaning([](Int a, Int b) { return a & b; })},
    {2, commutative, "gcd(L, R)", atom, loosest, loosest, 200, meaning([](Int a, Int b) { return std::gcd(a, b); })},
    {3, ordered, "(L + R - 1) // R", product, sum, atom, 60,
     meaning([](Cell a, Cell b) { return b <= 0 ? kNoValue : floor_quotient<Int>(Int{a} + b - 1, b); })},

    {3, unary, "L.bit_count()", atom, atom, atom, 80, meaning([](Int a, Int) { return bit_count(a); })},
    {3, unary, "L.bit_length()", atom, atom, atom, 40, meaning([](Int a, Int) { return bit_length(a); })},
    {3, unary, "(L & -L).bit_length()", atom, atom, atom, 40, meaning([](Int a, Int) { return bit_length(a & -a); })},
    {3, unary, "L & -L", bitwise, atom, atom, 40, meaning([](Int a, Int) { return a & -a; })},
    {4, unary, "1 << L.bit_length()", bitwise, atom, atom, 40,
     meaning([](Int a, Int) { return Int{1} << bit_length(a); })},
    {3, unary, "isqrt(L)", atom, loosest, atom, 150,
     meaning([](Int a, Int) { return a < 0 ? kNoValue : square_root(a); })},
    // This is how many of the numbers 1, 2, 3 and so on can be taken from L.
    {4, unary, "(isqrt(8 * L + 1) - 1) // 2", product, atom, atom, 150,
     meaning([](Int a, Int) { return a < 0 ? kNoValue : (square_root(8 * a + 1) - 1) / 2; })},
    // This is L times the golden ratio, rounded down.
    {4, unary, "(L + isqrt(5 * L * L)) // 2", product, atom, atom, 150,
     meaning([](Int a, Int) { return a < 0 || a > kLargestForGold ? kNoValue : (a + square_root(5 * a * a)) / 2; })},
    {4, unary, "len(divisors(L))", atom, loosest, atom, 3000,
     meaning([](Int a, Int) -> Int { return a <= 0 ? kNoValue : std::ssize(divisors_of(a)); })},
    {4, unary, "factor_count(L)", atom, loosest, atom, 1500, meaning([](Int a, Int) { return factor_count(a); })},
    {5, unary, "sum(map(int, str(L)))", atom, loosest, atom, 100, meaning([](Int a, Int) { return digit_sum(a); })},
});

}  // namespace

std::span<const Operation> operations() { return kOperations; }

Int digit_sum(Int n) {
  if (n < 0) return kNoValue;
  return n < 10 ? n : n % 10 + digit_sum(n / 10);
}

Int factor_count(Int n) { return n <= 1 ? 0 : std::ssize(prime_factors(n)); }

}  // namespace whowins::commands::discover
