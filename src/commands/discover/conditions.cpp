#include "commands/discover/conditions.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/numbers.hpp"

namespace whowins::commands::discover {
namespace {

using Test = Condition::Kind;

bool is_fibonacci(Int number) {
  Int low = 0;
  for (Int high = 1; low < number;) low = std::exchange(high, low + high);
  return low == number;
}

class ConditionMaker {
 public:
  ConditionMaker(const Terms& terms, Inputs inputs, Meter& meter)
      : terms_(terms), inputs_(inputs), meter_(meter), all_(&meter.memory()), index_(meter.memory()) {}

  std::pmr::vector<Condition> run(std::size_t most_pairs) {
    for (TermId term = 0; term < terms_.enumerated(); ++term) {
      if (!terms_[term].is_constant()) test_alone(term);
    }
    terms_.for_each_pair(most_pairs, std::numeric_limits<int>::max(), [&](TermId left, TermId right) {
      if (!terms_[left].is_constant() && !terms_[right].is_constant() && left != right) test_pair(left, right);
      return true;
    });

    // Only the cost matters much. The other members break ties, so that every implementation of the sort gives one
    // order.
    std::ranges::sort(all_, {}, [](const Condition& c) {
      return std::tuple(c.cost, c.kind >= Test::same, c.term, c.other_term, c.modulus, c.number, c.kind);
    });
    return std::move(all_);
  }

 private:
  void test_pair(TermId left, TermId right) {
    const Column& a = terms_.values(left);
    const Column& b = terms_.values(right);
    const int cost = terms_[left].cost + terms_[right].cost + 1;
    offer({rows_where_greater(a, b), cost, Test::greater, left, right});
    if (left < right) offer({rows_where_equal(a, b), cost, Test::same, left, right});
  }

  // Dear terms are by far the most numerous, so the dearer a term is, the fewer tests it gets. Each test adds a cost of
  // its own, which is higher the less often solutions use it.
  void test_alone(TermId term) {
    constexpr int kDearestForSmallModuli = 5;
    constexpr int kDearestForRareTests = 4;

    term_ = term;
    extremes_ = extremes_of(terms_.values(term));
    test_against(0, 1);
    test_against(1, 2);
    test_if_well_inside(2, 2);
    test(Test::remainder, 1, [](Cell value) { return (value & 1) == 1; }, 1, 2);

    if (terms_[term].cost <= kDearestForSmallModuli) {
      test_remainders(3, 2);
      test_remainders(4, 2);
    }
    if (terms_[term].cost <= kDearestForRareTests) test_in_rare_ways();
  }

  void test_in_rare_ways() {
    constexpr UInt kStepsForNumberTheory = 400;
    const int cost = terms_[term_].cost;

    // Large thresholds would only describe how far the search could reach, so they must come from the rules.
    for (Cell number = 3; number <= (cost <= 2 ? 10 : 4); ++number) test_if_well_inside(number, number < 6 ? 3 : 4);
    for (const Int constant : terms_.sources().constants) {
      test_against(static_cast<Cell>(constant), 3);
      test_against(static_cast<Cell>(constant - 1), 3);
    }
    for (Cell modulus = 5; modulus <= (cost <= 1 ? 12 : cost <= 3 ? 6 : 0); ++modulus)
      test_remainders(modulus, modulus < 7 ? 3 : 4);

    // On a few small numbers, each of these is only a list of exceptions.
    if (!has_range(16)) return;
    meter_.spend(kStepsForNumberTheory);
    test(Test::prime, 2, [](Cell value) { return is_prime(value); });
    test(Test::power_of_two, 2, [](Cell value) { return (value & (Int{value} - 1)) == 0; });
    if (cost == 1) test(Test::fibonacci, 5, is_fibonacci);
    if (extremes_.least >= 0)
      test(Test::square, 3, [](Cell value) { return square_root(value) * square_root(value) == value; });
  }

  [[nodiscard]] bool has_range(Int values) const {
    return inputs_ == Inputs::all_solved || Int{extremes_.greatest} - extremes_.least + 1 >= values;
  }

  // A threshold at the edge of the examples would only set the largest of them apart, as a table of lengths does.
  void test_if_well_inside(Cell number, int cost) {
    if (inputs_ == Inputs::all_solved || extremes_.greatest >= number + 2) test_against(number, cost);
  }

  void test_against(Cell number, int cost) {
    if (number < extremes_.least || number > extremes_.greatest) return;
    const Column& values = terms_.values(term_);
    const Column same = constant_column(number);
    offer({rows_where_equal(values, same), terms_[term_].cost + cost, Test::equals, term_, 0, number});
    offer({rows_where_greater(values, same), terms_[term_].cost + cost, Test::exceeds, term_, 0, number});
  }

  // A period is believed only if the examples show it twice.
  void test_remainders(Cell modulus, int cost) {
    if (!has_range(2 * Int{modulus})) return;
    meter_.spend(operation(Basic::divide).steps);

    Column rests{};
    std::ranges::transform(terms_.values(term_), rests.begin(),
                           [&](Cell value) { return floor_remainder(value, modulus); });
    for (Cell rest = 0; rest < modulus; ++rest) {
      const Rows rows = rows_where_equal(rests, constant_column(rest));
      offer({rows, terms_[term_].cost + cost, Test::remainder, term_, 0, rest, modulus});
    }
  }

  template <class Holds>
  void test(Test kind, int cost, const Holds& holds, Cell number = 0, Cell modulus = 0) {
    Column truths{};
    std::ranges::transform(terms_.values(term_), truths.begin(), holds);
    offer({rows_where_greater(truths, Column{}), terms_[term_].cost + cost, kind, term_, 0, number, modulus});
  }

  // Keeps the cheapest condition for each way to split the rows.
  void offer(const Condition& condition) {
    // This covers finding its rows, and sorting it.
    constexpr UInt kSteps = 20;
    meter_.spend(kSteps);

    // A condition and its opposite split the rows alike.
    const Rows split = condition.rows.has(0) ? ~condition.rows : condition.rows;
    if (split.empty()) return;
    const UInt hash = split.hash();
    if (index_.insert(hash, all_.size())) {
      all_.push_back(condition);
    } else if (Condition& known = all_[*index_.find(hash)]; condition.cost < known.cost) {
      known = condition;
    }
  }

  const Terms& terms_;
  Inputs inputs_;
  Meter& meter_;
  std::pmr::vector<Condition> all_;
  HashIndex index_;  // into `all_`

  // These are about the term that is being tested alone.
  TermId term_ = 0;
  Extremes extremes_;
};

}  // namespace

std::pmr::vector<Condition> conditions_on(const Terms& terms, std::size_t most_pairs, Inputs inputs, Meter& meter) {
  return ConditionMaker(terms, inputs, meter).run(most_pairs);
}

}  // namespace whowins::commands::discover
