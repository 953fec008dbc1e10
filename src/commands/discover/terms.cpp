#include "commands/discover/terms.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>

#include "base/hash.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace whowins::commands::discover {
namespace {

using Kind = Terms::Kind;

// This stands for a result that does not exist, or does not fit a column.
constexpr Int kNoValue = Int{1} << 40;
// Dearer measures, which come from lists within lists, are left out.
constexpr int kDearestMeasure = 8;

// The costs are on the scale of those in templates.hpp.
struct Operation {
  Kind kind;
  int cost;
  bool commutes;
  std::string_view pattern;  // L and R are the operands
  Phrase::Binding binding;
  // An operand that binds less tightly than this gets brackets.
  Phrase::Binding left;
  Phrase::Binding right;
};

using enum Phrase::Binding;
constexpr auto kBinary = std::to_array<Operation>({
    {Kind::add, 1, true, "L + R", sum, sum, sum},
    {Kind::subtract, 1, false, "L - R", sum, sum, product},
    {Kind::multiply, 1, true, "L * R", product, product, atom},
    {Kind::divide, 1, false, "L // R", product, product, atom},
    {Kind::modulo, 1, false, "L % R", product, product, atom},
    {Kind::bit_xor, 2, true, "L ^ R", bit_xor, atom, atom},
    {Kind::bit_and, 3, true, "L & R", bit_and, atom, atom},
    {Kind::least, 2, true, "min(L, R)", atom, comparison, comparison},
    {Kind::greatest, 2, true, "max(L, R)", atom, comparison, comparison},
    {Kind::gcd, 2, true, "gcd(L, R)", atom, comparison, comparison},
    {Kind::distance, 2, true, "abs(L - R)", atom, sum, product},
});
constexpr auto kUnary = std::to_array<Operation>({
    {Kind::bit_count, 3, false, "L.bit_count()", atom, atom, atom},
    {Kind::bit_length, 3, false, "L.bit_length()", atom, atom, atom},
    {Kind::low_bit, 3, false, "(L & -L).bit_length()", atom, atom, atom},
    {Kind::root, 3, false, "isqrt(L)", atom, comparison, atom},
    {Kind::divisor_count, 4, false, "len(divisors(L))", atom, comparison, atom},
    {Kind::digit_sum, 5, false, "sum(int(digit) for digit in str(L))", atom, comparison, atom},
});

const Operation& operation_of(Kind kind) {
  if (const auto* binary = std::ranges::find(kBinary, kind, &Operation::kind); binary != kBinary.end()) return *binary;
  const auto* unary = std::ranges::find(kUnary, kind, &Operation::kind);
  assert(unary != kUnary.end());
  return *unary;
}

Int digit_sum(Int n) { return n < 10 ? n : n % 10 + digit_sum(n / 10); }

// This repeats the meaning of a few of the language's operators, for speed. A slip here can only lose a formula,
// because each is compiled and tested as rules before it is reported. Columns hold 32 bits, and to divide in those is
// faster.
[[gnu::always_inline]] inline Int apply(Kind kind, std::int32_t left, std::int32_t right) {
  const Int a = left;
  const Int b = right;
  switch (kind) {
    case Kind::add: return a + b;
    case Kind::subtract: return a - b;
    case Kind::multiply: return a * b;
    case Kind::divide: return b <= 0 ? kNoValue : floor_quotient(left, right);
    case Kind::modulo: return b <= 0 ? kNoValue : floor_remainder(left, right);
    case Kind::bit_xor: return a ^ b;
    case Kind::bit_and: return a & b;
    case Kind::least: return std::min(a, b);
    case Kind::greatest: return std::max(a, b);
    case Kind::gcd: return std::gcd(a, b);
    case Kind::distance: return std::abs(a - b);
    case Kind::bit_count: return std::popcount(magnitude(a));
    case Kind::bit_length: return static_cast<Int>(std::bit_width(magnitude(a)));
    case Kind::low_bit: return static_cast<Int>(std::bit_width(magnitude(a & -a)));
    case Kind::root: return a < 0 ? kNoValue : square_root(a);
    case Kind::divisor_count: return a <= 0 ? kNoValue : std::ssize(divisors_of(a));
    case Kind::digit_sum: return a < 0 ? kNoValue : digit_sum(a);
    case Kind::measure:
    case Kind::constant: break;
  }
  return kNoValue;
}

// Returns false if the operation has no value on some row.
bool compute(Kind kind, const Column& left, const Column& right, Column& result) {
  for (std::size_t row = 0; row < kRows; ++row) {
    const Int value = apply(kind, left[row], right[row]);
    result[row] = static_cast<std::int32_t>(value);
    if (result[row] != value) return false;
  }
  return true;
}

// Measures that come from one template, such as the counts of two letters, differ in a single character.
bool are_siblings(const Measure& a, const Measure& b) {
  const auto [here, there] = std::ranges::mismatch(a.text, b.text);
  return a.text.size() == b.text.size() && a.text.size() > 1 && here != a.text.end() &&
         std::equal(here + 1, a.text.end(), there + 1);
}

}  // namespace

Terms::Terms(const MeasureSet& measures, std::span<const std::optional<Column>> measured, Meter& meter)
    : meter_(meter), columns_(&meter.memory()) {
  // All measures come first, whatever they cost, so that no sum of cheap ones can crowd out a dear one.
  add_measures(measures, measured);
  relate_siblings();
  add_constants(measures);
}

// The cheap ones go first, because of those with equal values only the first is kept.
void Terms::add_measures(const MeasureSet& measures, std::span<const std::optional<Column>> measured) {
  assert(measured.size() == measures.all.size());
  for (int cost = 1; cost <= kDearestMeasure; ++cost) {
    for (std::size_t k = 0; k < measured.size(); ++k) {
      const Measure& measure = measures.all[k];
      if (measured[k] && measure.cost == cost)
        offer({.kind = Kind::measure, .cost = cost, .measure = &measure}, *measured[k]);
    }
  }
}

// A bound in the rules often shows in a formula as its neighbour, as K does in `n % (K + 1)`.
void Terms::add_constants(const MeasureSet& measures) {
  std::set<Int> constants{1, 2, 3, 4};
  for (const Int constant : measures.constants) constants.insert({constant - 1, constant, constant + 1});

  for (const Int constant : constants) {
    const Term term{
        .kind = Kind::constant, .cost = constant <= 2 ? 1 : 2, .constant = static_cast<std::int32_t>(constant)};
    Column same{};
    same.fill(term.constant);
    offer(term, same);
  }
}

// Two counts of one kind are one idea when they are set side by side, so such a term pays for only one of them.
void Terms::relate_siblings() {
  const auto measures = static_cast<std::uint32_t>(size());
  for (std::uint32_t left = 0; left < measures; ++left) {
    for (std::uint32_t right = left + 1; right < measures; ++right) {
      if (!are_siblings(*terms_[left].measure, *terms_[right].measure)) continue;

      const int cost = std::max(terms_[left].cost, terms_[right].cost);
      for (const Kind kind : {Kind::subtract, Kind::distance, Kind::least}) {
        attempt({kind, cost + operation_of(kind).cost, left, right});
      }
    }
  }
}

std::span<const std::uint32_t> Terms::of_cost(int cost) const {
  if (cost <= 0 || cost >= std::ssize(by_cost_)) return {};
  return by_cost_[static_cast<std::size_t>(cost)];
}

// Keeps a term unless an earlier one has the same values.
void Terms::offer(const Term& term, const Column& values) {
  // A term that only happens to be the same on every row would be a far-fetched way to write a number.
  const bool is_constant = std::ranges::all_of(values, [&](std::int32_t value) { return value == values[0]; });
  if (is_constant != (term.kind == Kind::constant)) return;
  if (!seen_.insert(hash_bytes({reinterpret_cast<const char*>(values.data()), sizeof values})).second) return;

  by_cost_.resize(std::max(by_cost_.size(), static_cast<std::size_t>(term.cost) + 1));
  by_cost_[static_cast<std::size_t>(term.cost)].push_back(static_cast<std::uint32_t>(terms_.size()));
  terms_.push_back(term);
  columns_.push_back(values);
}

void Terms::grow_to(std::size_t count) {
  // With very few measures, the wanted count may never be reached.
  constexpr int kDearest = 12;

  while (size() < count && complete_up_to_ < kDearest) {
    add_level(complete_up_to_ + 1, count);
    if (size() < count) ++complete_up_to_;
  }
}

// Adds the terms of this cost, until there are `count` in all.
void Terms::add_level(int cost, std::size_t count) {
  // The lists of cheaper terms are read while this one grows, so it must exist before.
  by_cost_.resize(std::max(by_cost_.size(), static_cast<std::size_t>(cost) + 1));

  for (const Operation& operation : kUnary) {
    for (const std::uint32_t operand : of_cost(cost - operation.cost))
      attempt({operation.kind, cost, operand, operand});
  }

  for (const Operation& operation : kBinary) {
    for (int left_cost = cost - operation.cost - 1; left_cost > 0; --left_cost) {
      const int right_cost = cost - operation.cost - left_cost;
      for (const std::uint32_t left : of_cost(left_cost)) {
        for (const std::uint32_t right : of_cost(right_cost)) {
          if (size() >= count) return;
          // Where the order makes no difference, only one of the two is tried.
          if (!operation.commutes || std::pair(left_cost, right) >= std::pair(right_cost, left))
            attempt({operation.kind, cost, left, right});
        }
      }
    }
  }
}

void Terms::attempt(const Term& term) {
  if (terms_[term.left].kind == Kind::constant && terms_[term.right].kind == Kind::constant) return;

  // Four rows take about as long as a step of the rules.
  meter_.spend(kRows / 4);
  Column result;  // NOLINT(*-member-init): written before it is read
  if (compute(term.kind, columns_[term.left], columns_[term.right], result)) offer(term, result);
}

void Terms::for_each_pair(const std::function<bool(std::uint32_t, std::uint32_t)>& visit) const {
  // Most pairs are rejected on their first few rows.
  constexpr UInt kStepsForAPair = 4;

  for (int total = 2; total < 2 * std::ssize(by_cost_); ++total) {
    for (int left_cost = total - 1; left_cost > 0; --left_cost) {
      for (const std::uint32_t left : of_cost(left_cost)) {
        meter_.spend(kStepsForAPair * of_cost(total - left_cost).size());
        for (const std::uint32_t right : of_cost(total - left_cost)) {
          if (!visit(left, right)) return;
        }
      }
    }
  }
}

std::optional<Terms::Term> Terms::find(const Column& wanted, std::size_t most_pairs) const {
  std::optional<Term> found;
  for (std::size_t k = 0; k < size(); ++k) {
    if (columns_[k] == wanted && (!found || terms_[k].cost < found->cost)) found = terms_[k];
  }
  if (found) return found;

  for_each_pair([&](std::uint32_t left, std::uint32_t right) {
    const Column& a = columns_[left];
    const Column& b = columns_[right];
    for (const Operation& operation : kBinary) {
      std::size_t row = 0;
      while (row < kRows && apply(operation.kind, a[row], b[row]) == wanted[row]) ++row;
      if (row < kRows) continue;

      found = Term{operation.kind, terms_[left].cost + terms_[right].cost + operation.cost, left, right};
      return false;
    }
    return --most_pairs > 0;
  });
  return found;
}

Phrase Terms::phrase(const Term& term) const {
  if (term.kind == Kind::measure) return {term.measure->text};
  if (term.kind == Kind::constant) return {std::to_string(term.constant)};

  const Operation& operation = operation_of(term.kind);
  std::string text;
  for (const char c : operation.pattern) {
    if (c == 'L') {
      text += phrase(term.left).at_least(operation.left);
    } else if (c == 'R') {
      text += phrase(term.right).at_least(operation.right);
    } else {
      text += c;
    }
  }
  return {text, operation.binding};
}

}  // namespace whowins::commands::discover
