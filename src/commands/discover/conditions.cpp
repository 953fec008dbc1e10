#include "commands/discover/conditions.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace whowins::discover {
namespace {

using Test = Condition::Kind;

template <class Holds>
Rows rows_where(const Holds& holds) {
  std::array<UInt, kRows / 64> words{};
  for (std::size_t word = 0; word < words.size(); ++word) {
    for (std::size_t bit = 0; bit < 64; ++bit) words[word] |= UInt{holds(64 * word + bit)} << bit;
  }
  Rows rows;
  for (std::size_t word = words.size(); word-- > 0;) (rows <<= 64) |= Rows(words[word]);
  return rows;
}

class ConditionMaker {
 public:
  ConditionMaker(const Terms& terms, const Vocabulary& vocabulary, Meter& meter)
      : terms_(terms), vocabulary_(vocabulary), meter_(meter), all_(&meter.memory()), index_(&meter.memory()) {}

  std::pmr::vector<Condition> run(std::size_t most_pairs) {
    for (std::uint32_t term = 0; term < terms_.size(); ++term) {
      if (terms_[term].kind != Terms::Kind::constant) test_alone(term);
    }
    terms_.for_each_pair([&](std::uint32_t left, std::uint32_t right) {
      if (terms_[left].kind == Terms::Kind::constant || terms_[right].kind == Terms::Kind::constant || left == right)
        return true;
      const Column& a = terms_.values(left);
      const Column& b = terms_.values(right);
      const int cost = terms_[left].cost + terms_[right].cost + 1;
      offer({rows_where([&](std::size_t row) { return a[row] > b[row]; }), cost, Test::greater, left,
             static_cast<std::int32_t>(right)});
      if (left < right)
        offer({rows_where([&](std::size_t row) { return a[row] == b[row]; }), cost, Test::same, left,
               static_cast<std::int32_t>(right)});
      return --most_pairs > 0;
    });
    std::ranges::sort(all_, {},
                      [](const Condition& c) { return std::tuple(c.cost, c.kind, c.term, c.operand, c.modulus); });
    return std::move(all_);
  }

 private:
  // Large thresholds would only describe how far the search could reach, so they must come from the rules.
  void test_alone(std::uint32_t term) {
    constexpr int kCheap = 4;
    const Column& values = terms_.values(term);
    const int cost = terms_[term].cost;
    const auto test = [&](Test kind, int extra, std::int32_t operand, std::int32_t modulus, const auto& holds) {
      offer({rows_where([&](std::size_t row) { return holds(values[row]); }), cost + extra, kind, term, operand,
             modulus});
    };
    const auto compare_with = [&](std::int32_t number, int extra) {
      test(Test::equals, extra, number, 0, [&](std::int32_t value) { return value == number; });
      test(Test::exceeds, extra, number, 0, [&](std::int32_t value) { return value > number; });
    };
    compare_with(0, 1);
    compare_with(1, 2);
    compare_with(2, 2);
    test(Test::remainder, 1, 1, 2, [](std::int32_t value) { return (value & 1) == 1; });
    if (cost > kCheap + 2) return;
    for (const std::int32_t modulus : {3, 4}) remainders(term, modulus, 2);
    if (cost > kCheap) return;
    for (std::int32_t number = 3; number <= (cost <= 2 ? 10 : 4); ++number) compare_with(number, 3 + number / 6);
    for (const Int constant : vocabulary_.constants) {
      compare_with(static_cast<std::int32_t>(constant), 3);
      compare_with(static_cast<std::int32_t>(constant - 1), 3);
    }
    for (std::int32_t modulus = 5; modulus <= (cost <= 1 ? 12 : 6); ++modulus)
      remainders(term, modulus, 3 + modulus / 7);
    test(Test::prime, 2, 0, 0, [](std::int32_t value) { return is_prime(value); });
    test(Test::power_of_two, 2, 0, 0, [](std::int32_t value) { return (value & (Int{value} - 1)) == 0; });
    if (std::ranges::min(values) >= 0)
      test(Test::square, 3, 0, 0, [](std::int32_t value) { return square_root(value) * square_root(value) == value; });
  }

  void remainders(std::uint32_t term, std::int32_t modulus, int extra) {
    Column rests{};
    std::ranges::transform(terms_.values(term), rests.begin(),
                           [&](std::int32_t value) { return floor_remainder(value, modulus); });
    for (std::int32_t rest = 0; rest < modulus; ++rest) {
      offer({rows_where([&](std::size_t row) { return rests[row] == rest; }), terms_[term].cost + extra,
             Test::remainder, term, rest, modulus});
    }
  }

  void offer(const Condition& condition) {
    meter_.spend(kRows / 8);
    if (condition.rows.none() || condition.rows.all()) return;
    const auto [entry, is_new] =
        index_.try_emplace(std::hash<Rows>()(condition.rows[0] ? condition.rows : ~condition.rows), all_.size());
    if (is_new) return all_.push_back(condition);
    if (condition.cost < all_[entry->second].cost) all_[entry->second] = condition;
  }

  const Terms& terms_;
  const Vocabulary& vocabulary_;
  Meter& meter_;
  std::pmr::vector<Condition> all_;
  std::pmr::unordered_map<std::size_t, std::size_t> index_;
};

// A truth that is more than a name stands in brackets, and has one comparison.
std::string truth_text(const std::string& truth, bool wants_true) {
  constexpr std::string_view kEquals = " == ";
  std::string bare = truth.starts_with('(') ? truth.substr(1, truth.size() - 2) : truth;
  if (wants_true) return bare;
  const std::size_t at = bare.find(kEquals);
  return at == std::string::npos ? "not " + truth : bare.replace(at, kEquals.size(), " != ");
}

}  // namespace

std::pmr::vector<Condition> conditions_on(const Terms& terms, const Vocabulary& vocabulary, std::size_t most_pairs,
                                          Meter& meter) {
  return ConditionMaker(terms, vocabulary, meter).run(most_pairs);
}

std::optional<Condition> comparison_for(const Rows& rows, const Terms& terms, std::size_t most_pairs) {
  std::optional<Condition> found;
  terms.for_each_pair([&](std::uint32_t left, std::uint32_t right) {
    const Column& a = terms.values(left);
    const Column& b = terms.values(right);
    const auto attempt = [&](Test kind, const auto& holds) {
      const bool flipped = holds(a[0], b[0]) != rows[0];
      std::size_t row = 1;
      while (row < kRows && (holds(a[row], b[row]) != rows[row]) == flipped) ++row;
      if (row == kRows)
        found = {flipped ? ~rows : rows, terms[left].cost + terms[right].cost + 1, kind, left,
                 static_cast<std::int32_t>(right)};
    };
    attempt(Test::greater, std::greater());
    attempt(Test::same, std::equal_to());
    return !found && --most_pairs > 0;
  });
  return found;
}

std::string condition_text(const Condition& condition, bool negated, const Terms& terms) {
  const Phrase term = terms.phrase(condition.term);
  const std::string side = term.at_least(Phrase::sum);
  const std::string_view equals = negated ? " != " : " == ";
  const std::string_view exceeds = negated ? " <= " : " > ";
  const auto other = [&] { return terms.phrase(static_cast<std::size_t>(condition.operand)).at_least(Phrase::sum); };
  switch (condition.kind) {
    case Test::equals:
    case Test::exceeds:
      if (terms.is_truth(condition.term)) {
        return truth_text(side, (condition.kind == Test::exceeds || condition.operand == 1) != negated);
      }
      return concat(side, condition.kind == Test::equals ? equals : exceeds, condition.operand);
    case Test::remainder:
      if (condition.modulus == 2) return concat(term.at_least(Phrase::product), " % 2 == ", negated ? 0 : 1);
      return concat(term.at_least(Phrase::product), " % ", condition.modulus, equals, condition.operand);
    case Test::prime: return concat(negated ? "not " : "", "is_prime(", term.text, ')');
    case Test::power_of_two: return concat('(', term.at_least(Phrase::atom), " & (", side, " - 1))", equals, 0);
    case Test::square: return concat("isqrt(", term.text, ") ** 2", equals, side);
    default: return concat(side, condition.kind == Test::same ? equals : exceeds, other());
  }
}

}  // namespace whowins::discover
