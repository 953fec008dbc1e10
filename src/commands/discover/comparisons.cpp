// The search for one comparison that separates two sets of rows.
#include <algorithm>
#include <numeric>

#include "commands/discover/conditions.hpp"

namespace whowins::commands::discover {
namespace {

// The values that something takes on a set of rows lie within these.
struct Interval {
  Int least = kIntMax;
  Int greatest = kIntMin;

  void widen_to(Int value) {
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  [[nodiscard]] bool is_a_point() const { return least == greatest; }
};

class ComparisonFinder {
 public:
  ComparisonFinder(const Rows& some, const Rows& others, Terms& terms, int limit, Meter& meter)
      : sides_{some.list(), others.list()}, terms_(terms), limit_(limit), meter_(meter) {}

  std::optional<Condition> run(std::size_t most_pairs) {
    terms_.for_each_pair(2 * most_pairs, limit_ - 1, [&](TermId left, TermId right) {
      if (left <= right || terms_[right].is_constant() || terms_[left].is_constant()) return true;
      attempt(left, right, -1);
      attempt(left, right, 1);
      try_proportion(left, right, sides_[0], sides_[1]);
      try_proportion(left, right, sides_[1], sides_[0]);
      return terms_[left].cost + terms_[right].cost + 1 < limit_;
    });
    return best_;
  }

 private:
  // Looks for a threshold of `left + sign * right`, or for a value that it has on just one side. Nearly every pair is
  // ruled out by the first few rows of each side.
  void attempt(TermId left, TermId right, Int sign) {
    const Column& a = terms_.values(left);
    const Column& b = terms_.values(right);
    const auto value_on = [&](std::size_t row) { return a[row] + sign * b[row]; };

    Interval first;
    Interval second;
    const std::size_t longer = std::max(sides_[0].size(), sides_[1].size());
    std::size_t k = 0;
    for (; k < longer; ++k) {
      const Int on_first = value_on(sides_[0][std::min(k, sides_[0].size() - 1)]);
      const Int on_second = value_on(sides_[1][std::min(k, sides_[1].size() - 1)]);
      first.widen_to(on_first);
      second.widen_to(on_second);

      const bool are_apart = first.greatest < second.least || second.greatest < first.least;
      if (!are_apart && (on_first == on_second || !(first.is_a_point() || second.is_a_point()))) break;
    }
    meter_.spend(1 + k / 3);
    if (k < longer) return;

    // A threshold is believed only if the examples pin it down.
    if (first.greatest + 1 == second.least) offer(left, right, sign, Condition::Kind::exceeds, first.greatest);
    if (second.greatest + 1 == first.least) offer(left, right, sign, Condition::Kind::exceeds, second.greatest);
    const auto offer_if_alone = [&](const Interval& point, std::span<const std::size_t> rest) {
      if (point.is_a_point() &&
          std::ranges::none_of(rest, [&](std::size_t row) { return value_on(row) == point.least; }))
        offer(left, right, sign, Condition::Kind::equals, point.least);
    };
    offer_if_alone(first, sides_[1]);
    offer_if_alone(second, sides_[0]);
  }

  // Looks for `p * left == q * right` that holds on just one side. Its first row without a 0 gives the two factors.
  void try_proportion(TermId left, TermId right, std::span<const std::size_t> side, std::span<const std::size_t> rest) {
    // Factors cost as much as a dear term, so only cheap terms get them.
    constexpr int kDearestTerm = 4;
    if (terms_[left].cost > kDearestTerm) return;
    meter_.spend(2);

    const Column& a = terms_.values(left);
    const Column& b = terms_.values(right);
    const auto telling = std::ranges::find_if(side, [&](std::size_t row) { return a[row] != 0 || b[row] != 0; });
    if (telling == side.end() || a[*telling] == 0 || b[*telling] == 0) return;
    const auto holds = [&](std::size_t row) { return Int{a[row]} * b[*telling] == Int{b[row]} * a[*telling]; };
    if (!std::ranges::all_of(side, holds) || std::ranges::any_of(rest, holds)) return;

    const Int common = std::gcd<Int, Int>(a[*telling], b[*telling]);
    const auto times = [&](Int factor, TermId term) -> std::optional<TermId> {
      if (factor == 1) return term;
      return terms_.combine(operation(Basic::multiply), terms_.constant(static_cast<Cell>(factor)), term);
    };
    const std::optional<TermId> first = times(std::abs(b[*telling] / common), left);
    const std::optional<TermId> second = times(std::abs(a[*telling] / common), right);
    if (first && second)
      offer(*first, *second, (a[*telling] > 0) == (b[*telling] > 0) ? -1 : 1, Condition::Kind::equals, 0);
  }

  void offer(TermId left, TermId right, Int sign, Condition::Kind kind, Int number) {
    const bool is_equality = kind == Condition::Kind::equals;
    const bool is_plain = sign < 0 && (number == 0 || (number == -1 && !is_equality));
    const int cost =
        terms_[left].cost + terms_[right].cost + 1 + (is_plain || number == 0 ? 0 : terms_.cost_of_constant(number));
    if (cost >= limit_ || !fits_a_cell(number)) return;

    if (is_plain) {
      if (number == -1) std::swap(left, right);
      const Column& a = terms_.values(left);
      const Column& b = terms_.values(right);
      best_ = is_equality ? Condition{rows_where_equal(a, b), cost, Condition::Kind::same, left, right}
                          : Condition{rows_where_greater(a, b), cost, Condition::Kind::greater, left, right};
    } else {
      const std::optional<TermId> both =
          terms_.combine(operation(sign < 0 ? Basic::subtract : Basic::add), left, right);
      if (!both) return;
      const Column& values = terms_.values(*both);
      const Column same = constant_column(static_cast<Cell>(number));
      best_ = {is_equality ? rows_where_equal(values, same) : rows_where_greater(values, same),
               cost,
               kind,
               *both,
               0,
               same[0]};
    }
    limit_ = cost;
  }

  std::array<std::vector<std::size_t>, 2> sides_;
  Terms& terms_;
  int limit_;
  Meter& meter_;
  std::optional<Condition> best_;
};

}  // namespace

std::optional<Condition> comparison_between(const Rows& some, const Rows& others, Terms& terms, std::size_t most_pairs,
                                            int limit, Meter& meter) {
  return ComparisonFinder(some, others, terms, limit, meter).run(most_pairs);
}

}  // namespace whowins::commands::discover
