#include "commands/discover/equations.hpp"

#include <algorithm>
#include <tuple>

#include "base/hash.hpp"
#include "base/random.hpp"
#include "commands/discover/periods.hpp"

namespace whowins::commands::discover {
namespace {

struct Summand {
  Cell factor;
  TermId term;
};

constexpr std::array<Cell, 4> kFactors{1, -1, 2, -2};

// A fingerprint of a column is its dot product with random weights that add up to 0. So that of a sum is the sum of the
// fingerprints, and adding a constant changes nothing. The last summand of an equation can then be looked up.
using Print = std::uint32_t;

Column weights_on(std::span<const std::size_t> rows) {
  Rng rng(1);
  Column weights{};
  Print total = 0;
  for (const std::size_t row : rows.subspan(1)) {
    weights[row] = static_cast<Cell>(rng.bits());
    total += static_cast<Print>(weights[row]);
  }
  weights[rows[0]] = static_cast<Cell>(0 - total);
  return weights;
}

class EquationSolver {
 public:
  EquationSolver(const Column& wanted, const Rows& rows, Terms& terms, Reach reach, int limit, Meter& meter)
      : wanted_(wanted),
        rows_(rows),
        listed_(rows.list()),
        terms_(terms),
        reach_(reach),
        count_(static_cast<TermId>(std::min<std::size_t>(reach.terms, terms.enumerated()))),
        limit_(limit),
        meter_(meter),
        prints_(&meter.memory()),
        by_print_(meter.memory()) {}

  std::optional<TermId> run() {
    try_sum({}, 1);
    if (best_) return best_;

    take_prints();
    look_up_sums(1);
    look_up_sums(2);
    try_quotients();
    if (reach_.pairs == 0) return best_;

    try_products();
    offer(periodic_term(wanted_, rows_, terms_, limit_, meter_));
    terms_.for_each_pair(reach_.pairs, limit_ - 1, [&](TermId left, TermId right) {
      try_pair(left, right);
      return terms_[left].cost + terms_[right].cost + 1 < limit_;
    });
    return best_;
  }

 private:
  void take_prints() {
    constexpr UInt kStepsForAPrint = 14;

    const Column weights = weights_on(listed_);
    wanted_print_ = dot_product(weights, wanted_);
    for (TermId term = 0; term < count_ && terms_[term].cost < limit_; ++term) {
      meter_.spend(kStepsForAPrint);
      prints_.push_back(dot_product(weights, terms_.values(term)));
      if (prints_.back() != 0) by_print_.insert(key_of(prints_.back()), term);
    }
    count_ = static_cast<TermId>(prints_.size());
    for (TermId term = 0; term < count_; ++term) {
      if (prints_[term] != 0) by_print_.insert(key_of(2 * prints_[term]), term);
    }
  }

  // A print and its negative have one key.
  static UInt key_of(Print print) { return folded_multiply(std::min(print, 0 - print), 0); }
  [[nodiscard]] Print print_of(Summand summand) const {
    return static_cast<Print>(summand.factor) * prints_[summand.term];
  }

  // Finds the sums that are exactly `divisor` times what is wanted, but for a constant.
  void look_up_sums(Cell divisor) {
    const Print whole = static_cast<Print>(divisor) * wanted_print_;
    complete({}, whole, divisor);
    for (TermId first = 0; first < count_ && 2 * terms_[first].cost + 1 < limit_; ++first) {
      if (prints_[first] == 0) continue;
      for (const Cell factor : kFactors) {
        const Summand one{factor, first};
        complete({one}, whole - print_of(one), divisor);
        look_up_triples(one, whole - print_of(one), divisor);
      }
    }
  }

  void look_up_triples(Summand one, Print rest, Cell divisor) {
    const std::size_t end = std::min<std::size_t>(one.term, reach_.rank_product / (one.term + 1));
    for (TermId second = 0; second < end && terms_[second].cost + 2 * terms_[one.term].cost + 2 < limit_; ++second) {
      if (prints_[second] == 0) continue;
      for (const Cell factor : kFactors) {
        const Summand other{factor, second};
        complete({one, other}, rest - print_of(other), divisor);
      }
    }
  }

  void complete(std::initializer_list<Summand> known, Print rest, Cell divisor) {
    meter_.spend(1);
    const std::optional<TermId> last = by_print_.find(key_of(rest));
    if (!last) return;
    for (const Cell factor : kFactors) {
      if (print_of({factor, *last}) != rest) continue;
      std::vector<Summand> summands{{factor, *last}};
      summands.insert(summands.end(), known);
      try_sum(summands, divisor);
    }
  }

  // A quotient that is rounded has no fingerprint, but a wrong one is ruled out by a few rows.
  void try_quotients() {
    constexpr Cell kLargestDivisor = 6;
    for (TermId term = 0; term < count_; ++term) {
      for (Cell divisor = 2; divisor <= kLargestDivisor; ++divisor) try_sum(std::array{Summand{1, term}}, divisor);
    }
  }

  // Few terms divide what is wanted on every row, and for each of those the other factor is a new equation.
  void try_products() {
    constexpr std::size_t kMostFactors = 12;
    constexpr std::size_t kTermsOfAFactor = 4000;

    std::size_t factors = 0;
    for (TermId term = 0; term < count_ && factors < kMostFactors && terms_[term].cost + 2 < limit_; ++term) {
      meter_.spend(1);
      const Column& values = terms_.values(term);
      const auto divides = [&](std::size_t row) {
        return values[row] == 0 ? wanted_[row] == 0 : Int{wanted_[row]} % values[row] == 0;
      };
      const auto is_large = [&](std::size_t row) { return values[row] > 2; };
      if (!std::ranges::all_of(listed_, divides) || std::ranges::none_of(listed_, is_large)) continue;
      if (!terms_.has_products() && !terms_[term].is_constant()) continue;
      ++factors;

      Column rest{};
      for (const std::size_t row : listed_) rest[row] = values[row] == 0 ? 0 : wanted_[row] / values[row];
      const Rows known = rows_ & ~rows_where_equal(values, Column{});
      const std::optional<TermId> other =
          solve_for(rest, known, terms_, {.terms = kTermsOfAFactor}, limit_ - terms_[term].cost - 1, meter_);
      if (other) offer(terms_.combine(operation(Basic::multiply), term, *other));
    }
  }

  void try_pair(TermId left, TermId right) {
    constexpr UInt kStepsForAllOperations = 6;
    meter_.spend(kStepsForAllOperations);

    const Column& a = terms_.values(left);
    const Column& b = terms_.values(right);
    for (const Operation& operation : operations()) {
      if (operation.arity == Operation::unary) break;
      if (operation.arity == Operation::commutative && left < right) continue;
      const auto agrees = [&](std::size_t row) { return operation.meaning.on_cells(a[row], b[row]) == wanted_[row]; };
      const bool is_barred = &operation == &discover::operation(Basic::multiply) && !terms_.has_products();
      if (!is_barred && std::ranges::all_of(listed_, agrees)) offer(terms_.combine(operation, left, right));
    }

    if (terms_[left].is_constant() || terms_[right].is_constant()) return;
    for (const Cell divisor : {2, 3}) {
      if (left < right) try_sum(std::array{Summand{1, left}, Summand{1, right}}, divisor);
      try_sum(std::array{Summand{1, left}, Summand{-1, right}}, divisor);
      try_sum(std::array{Summand{divisor, left}, Summand{1, right}}, divisor);
      try_sum(std::array{Summand{divisor, left}, Summand{-1, right}}, divisor);
    }
  }

  // Offers `(summands + offset) // divisor`, if some offset makes that right.
  void try_sum(std::span<const Summand> summands, Cell divisor) {
    meter_.charge(1);
    Int least = kIntMin / 2;
    Int greatest = kIntMax / 2;
    for (const std::size_t row : listed_) {
      Int lacking = Int{divisor} * wanted_[row];
      for (const Summand& summand : summands) lacking -= Int{summand.factor} * terms_.values(summand.term)[row];
      least = std::max(least, lacking);
      greatest = std::min(greatest, lacking + divisor - 1);
      if (least > greatest) return;
    }

    meter_.spend(listed_.size() / 4);
    const Int offset = std::clamp<Int>(0, least, greatest);
    if (fits_a_cell(2 * offset) && cost_of_sum(summands, offset, divisor) < limit_)
      offer(built_sum({summands.begin(), summands.end()}, static_cast<Cell>(offset), divisor));
  }

  [[nodiscard]] int cost_of_sum(std::span<const Summand> summands, Int offset, Cell divisor) const {
    const auto cost_of_applying = [&](Int number) { return 1 + terms_.cost_of_constant(number); };
    int cost = (offset == 0 ? 0 : cost_of_applying(offset)) + (divisor == 1 ? 0 : cost_of_applying(divisor)) - 1;
    for (const Summand& summand : summands)
      cost += 1 + terms_[summand.term].cost + (std::abs(summand.factor) == 1 ? 0 : cost_of_applying(summand.factor));
    return cost;
  }

  // What is added is written before what is subtracted, and a long term before a short one.
  std::optional<TermId> built_sum(std::vector<Summand> summands, Cell offset, Cell divisor) {
    std::ranges::sort(summands, std::greater(),
                      [](const Summand& one) { return std::tuple(one.factor > 0, one.term, one.factor); });
    std::optional<TermId> sum;
    if (summands.empty() || summands[0].factor < 0) sum = terms_.constant(std::exchange(offset, 0));

    for (const auto [factor, term] : summands) {
      std::optional<TermId> next = term;
      if (std::abs(factor) > 1)
        next = terms_.combine(operation(Basic::multiply), terms_.constant(std::abs(factor)), term);
      if (next && sum) next = terms_.combine(operation(factor > 0 ? Basic::add : Basic::subtract), *sum, *next);
      if (!next) return std::nullopt;
      sum = next;
    }

    sum = terms_.plus(*sum, offset);
    return sum && divisor > 1 ? terms_.combine(operation(Basic::divide), *sum, terms_.constant(divisor)) : sum;
  }

  void offer(std::optional<TermId> term) {
    if (!term || terms_[*term].cost >= limit_) return;
    best_ = term;
    limit_ = terms_[*term].cost;
  }

  const Column& wanted_;
  Rows rows_;
  std::vector<std::size_t> listed_;
  Terms& terms_;
  Reach reach_;
  TermId count_;  // of the terms that may be summands
  int limit_;
  Meter& meter_;

  Print wanted_print_ = 0;
  std::pmr::vector<Print> prints_;
  HashIndex by_print_;
  std::optional<TermId> best_;
};

}  // namespace

std::optional<TermId> solve_for(const Column& wanted, const Rows& rows, Terms& terms, Reach reach, int limit,
                                Meter& meter) {
  if (rows.empty()) return std::nullopt;
  return EquationSolver(wanted, rows, terms, reach, limit, meter).run();
}

}  // namespace whowins::commands::discover
