#include "commands/discover/conditions.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace whowins::commands::discover {
namespace {

using Test = Condition::Kind;

// Gathers the bits in words first, which is far faster than to set them one by one.
template <class Holds>
Rows rows_where(const Holds& holds) {
  std::array<UInt, kRows / 64> words{};
  for (std::size_t word = 0; word < words.size(); ++word) {
    for (std::size_t bit = 0; bit < 64; ++bit) words[word] |= UInt{holds(64 * word + bit)} << bit;
  }

  Rows rows;
  for (std::size_t word = words.size(); word-- > 0;) {
    rows <<= 64;
    rows |= Rows(words[word]);
  }
  return rows;
}

class ConditionMaker {
 public:
  ConditionMaker(const Terms& terms, const MeasureSet& measures, Meter& meter)
      : terms_(terms), measures_(measures), meter_(meter), all_(&meter.memory()), index_(&meter.memory()) {}

  std::pmr::vector<Condition> run(std::size_t most_pairs) {
    for (std::uint32_t term = 0; term < terms_.size(); ++term) {
      if (terms_[term].kind != Terms::Kind::constant) test_alone(term);
    }
    terms_.for_each_pair([&](std::uint32_t left, std::uint32_t right) {
      const bool has_constant =
          terms_[left].kind == Terms::Kind::constant || terms_[right].kind == Terms::Kind::constant;
      if (has_constant || left == right) return true;
      test_pair(left, right);
      return --most_pairs > 0;
    });

    // Only the cost matters. The other members break ties, so that every implementation of the sort gives one order.
    std::ranges::sort(all_, {}, [](const Condition& c) {
      return std::tuple(c.cost, c.kind, c.term, c.other_term, c.number, c.modulus);
    });
    return std::move(all_);
  }

 private:
  void test_pair(std::uint32_t left, std::uint32_t right) {
    const Column& a = terms_.values(left);
    const Column& b = terms_.values(right);
    const int cost = terms_[left].cost + terms_[right].cost + 1;
    offer({rows_where([&](std::size_t row) { return a[row] > b[row]; }), cost, Test::greater, left, right});
    if (left < right)
      offer({rows_where([&](std::size_t row) { return a[row] == b[row]; }), cost, Test::same, left, right});
  }

  // Dear terms are by far the most numerous, so the dearer a term is, the fewer tests it gets. Each test adds a cost of
  // its own, which is higher the less often solutions use it.
  void test_alone(std::uint32_t term) {
    constexpr int kDearestForSmallModuli = 6;
    constexpr int kDearestForRareTests = 4;

    test_against(term, 0, 1);
    test_against(term, 1, 2);
    test_against(term, 2, 2);
    test({.cost = 1, .kind = Test::remainder, .term = term, .number = 1, .modulus = 2},
         [](std::int32_t value) { return (value & 1) == 1; });

    if (terms_[term].cost <= kDearestForSmallModuli) {
      test_remainders(term, 3, 2);
      test_remainders(term, 4, 2);
    }
    if (terms_[term].cost <= kDearestForRareTests) test_in_rare_ways(term);
  }

  void test_in_rare_ways(std::uint32_t term) {
    const int cost = terms_[term].cost;

    // Large thresholds would only describe how far the search could reach, so they must come from the rules.
    const std::int32_t largest_threshold = cost <= 2 ? 10 : 4;
    for (std::int32_t number = 3; number <= largest_threshold; ++number) test_against(term, number, number < 6 ? 3 : 4);
    for (const Int constant : measures_.constants) {
      test_against(term, static_cast<std::int32_t>(constant), 3);
      test_against(term, static_cast<std::int32_t>(constant - 1), 3);
    }

    const std::int32_t largest_modulus = cost <= 1 ? 12 : 6;
    for (std::int32_t modulus = 5; modulus <= largest_modulus; ++modulus)
      test_remainders(term, modulus, modulus < 7 ? 3 : 4);

    test({.cost = 2, .kind = Test::prime, .term = term}, [](std::int32_t value) { return is_prime(value); });
    test({.cost = 2, .kind = Test::power_of_two, .term = term},
         [](std::int32_t value) { return (value & (Int{value} - 1)) == 0; });
    if (std::ranges::min(terms_.values(term)) >= 0) {
      test({.cost = 3, .kind = Test::square, .term = term},
           [](std::int32_t value) { return square_root(value) * square_root(value) == value; });
    }
  }

  void test_against(std::uint32_t term, std::int32_t number, int cost) {
    test({.cost = cost, .kind = Test::equals, .term = term, .number = number},
         [&](std::int32_t value) { return value == number; });
    test({.cost = cost, .kind = Test::exceeds, .term = term, .number = number},
         [&](std::int32_t value) { return value > number; });
  }

  void test_remainders(std::uint32_t term, std::int32_t modulus, int cost) {
    Column rests{};
    std::ranges::transform(terms_.values(term), rests.begin(),
                           [&](std::int32_t value) { return floor_remainder(value, modulus); });
    for (std::int32_t rest = 0; rest < modulus; ++rest) {
      offer({.rows = rows_where([&](std::size_t row) { return rests[row] == rest; }),
             .cost = terms_[term].cost + cost,
             .kind = Test::remainder,
             .term = term,
             .number = rest,
             .modulus = modulus});
    }
  }

  // Completes a condition with its rows and the cost of its term, and offers it.
  template <class Holds>
  void test(Condition condition, const Holds& holds) {
    const Column& values = terms_.values(condition.term);
    condition.rows = rows_where([&](std::size_t row) { return holds(values[row]); });
    condition.cost += terms_[condition.term].cost;
    offer(condition);
  }

  // Keeps the cheapest condition for each way to split the rows.
  void offer(const Condition& condition) {
    // Eight comparisons take about as long as a step of the rules.
    meter_.spend(kRows / 8);
    if (condition.rows.none() || condition.rows.all()) return;

    // A condition and its opposite split the rows alike.
    const Rows split = condition.rows[0] ? condition.rows : ~condition.rows;
    const auto [entry, is_new] = index_.try_emplace(split, all_.size());
    if (is_new) {
      all_.push_back(condition);
    } else if (condition.cost < all_[entry->second].cost) {
      all_[entry->second] = condition;
    }
  }

  const Terms& terms_;
  const MeasureSet& measures_;
  Meter& meter_;
  std::pmr::vector<Condition> all_;
  std::pmr::unordered_map<Rows, std::size_t> index_;  // into `all_`
};

}  // namespace

std::pmr::vector<Condition> conditions_on(const Terms& terms, const MeasureSet& measures, std::size_t most_pairs,
                                          Meter& meter) {
  return ConditionMaker(terms, measures, meter).run(most_pairs);
}

std::optional<Condition> comparison_for(const Rows& rows, const Terms& terms, std::size_t most_pairs) {
  std::optional<Condition> found;
  terms.for_each_pair([&](std::uint32_t left, std::uint32_t right) {
    const Column& a = terms.values(left);
    const Column& b = terms.values(right);
    const auto attempt = [&](Test kind, const auto& holds) {
      // The first row decides whether the comparison is to hold on the rows or on the others.
      const bool flipped = holds(a[0], b[0]) != rows[0];
      std::size_t row = 1;
      while (row < kRows && (holds(a[row], b[row]) != rows[row]) == flipped) ++row;
      if (row == kRows) found = {flipped ? ~rows : rows, terms[left].cost + terms[right].cost + 1, kind, left, right};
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
  const auto other = [&] { return terms.phrase(condition.other_term).at_least(Phrase::sum); };

  switch (condition.kind) {
    case Test::equals:
    case Test::exceeds:
      if (terms[condition.term].is_truth()) {
        // A bool is tested only as `> 0`, `== 1` or `== 0`, since any other test is the same on every row.
        const bool asks_for_true = condition.kind == Test::exceeds || condition.number == 1;
        const Truth& truth = *terms[condition.term].measure->truth;
        return asks_for_true != negated ? truth.holds : truth.fails;
      }
      return concat(side, condition.kind == Test::equals ? equals : exceeds, condition.number);
    case Test::remainder:
      if (condition.modulus == 2) return concat(term.at_least(Phrase::product), " % 2 == ", negated ? 0 : 1);
      return concat(term.at_least(Phrase::product), " % ", condition.modulus, equals, condition.number);
    case Test::prime: return concat(negated ? "not " : "", "is_prime(", term.text, ')');
    case Test::power_of_two: return concat('(', term.at_least(Phrase::atom), " & (", side, " - 1))", equals, 0);
    case Test::square: return concat("isqrt(", term.text, ") ** 2", equals, side);
    case Test::same: return concat(side, equals, other());
    case Test::greater: return concat(side, exceeds, other());
  }
  __builtin_unreachable();
}

}  // namespace whowins::commands::discover
