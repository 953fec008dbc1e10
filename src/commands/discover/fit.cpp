#include "commands/discover/fit.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "commands/discover/trees.hpp"

namespace whowins::commands::discover {
namespace {

struct EffortLimits {
  std::size_t terms;        // on top of the measures
  std::size_t kept_pairs;   // of terms, whose comparisons become conditions for trees
  std::size_t tried_pairs;  // of terms, which are tried as a whole formula and then forgotten
  std::size_t breadth;      // the tests of each ranking that are tried at the root of a tree
};

// Each of the first three takes about ten times as long as the one before, so that a formula never waits long behind
// the efforts that are too small for it. The columns of 30,000 terms take 46 MB.
EffortLimits limits_of(Effort effort) {
  switch (effort) {
    case Effort::quick: return {400, 4000, 100'000, 6};
    case Effort::moderate: return {4000, 40'000, 3'000'000, 6};
    case Effort::many_terms: return {30'000, 150'000, 20'000'000, 4};
    case Effort::many_trees: return {8000, 40'000, 100'000, 20};
  }
  __builtin_unreachable();
}

Rows rows_where_equal(const Column& a, const Column& b) {
  Rows rows;
  for (std::size_t row = 0; row < kRows; ++row) rows[row] = a[row] == b[row];
  return rows;
}

// One leaf for each value that the target has.
std::vector<Leaf> leaves_by_value(const Target& target) {
  std::map<std::int32_t, Leaf, std::greater<>> by_value;
  for (std::size_t row = 0; row < kRows; ++row) {
    const std::int32_t value = target.values[row];
    by_value[value].rows.set(row);
    by_value[value].text = target.names.empty() ? std::to_string(value) : target.names.at(value);
  }

  std::vector<Leaf> leaves;
  leaves.reserve(by_value.size());
  for (auto& [value, leaf] : by_value) leaves.push_back(std::move(leaf));
  return leaves;
}

struct CostedLeaves {
  std::vector<Leaf> leaves;
  int cost = 0;
};

// Greedily picks a few terms or numbers that between them give every value of a numeric target.
std::optional<CostedLeaves> leaves_by_term(const Target& target, const Terms& terms) {
  // With more pieces than these, or with pieces of fewer rows, nearly anything fits.
  constexpr std::size_t kMostPieces = 3;
  constexpr std::size_t kLeastRows = kRows / 8;
  // Each piece also needs a branch that selects it, which costs about this much.
  constexpr int kCostOfSelecting = 8;

  struct Option {
    Leaf leaf;
    int cost = 0;
  };
  std::vector<Option> options;
  for (Leaf& leaf : leaves_by_value(target)) options.push_back({std::move(leaf), 1});
  for (std::size_t k = 0; k < terms.size(); ++k) {
    const Rows rows = rows_where_equal(terms.values(k), target.values);
    if (rows.count() >= kLeastRows && !terms[k].is_truth())
      options.push_back({{rows, terms.phrase(k).text}, terms[k].cost});
  }

  CostedLeaves chosen;
  for (Rows open = ~Rows(); open.any(); open &= ~chosen.leaves.back().rows) {
    if (chosen.leaves.size() == kMostPieces) return std::nullopt;
    const Option& best = *std::ranges::max_element(options, {}, [&](const Option& option) {
      return static_cast<double>((option.leaf.rows & open).count()) / (option.cost + kCostOfSelecting);
    });
    chosen.leaves.push_back({best.leaf.rows & open, best.leaf.text});
    chosen.cost += best.cost;
  }
  return chosen;
}

// Tries each shape of formula in turn. Each must be cheaper than the best so far.
class FormulaFitter {
 public:
  FormulaFitter(const MeasureSet& measures, const Terms& terms, const Target& target, EffortLimits effort, int limit,
                Meter& meter)
      : measures_(measures), terms_(terms), target_(target), effort_(effort), limit_(limit), meter_(meter) {}

  std::optional<Formula> run() {
    const bool is_numeric = target_.names.empty();
    if (is_numeric) try_one_term();

    const std::vector<Leaf> values = leaves_by_value(target_);
    const std::pmr::vector<Condition> conditions = conditions_on(terms_, measures_, effort_.kept_pairs, meter_);
    try_tree({values}, conditions);
    if (values.size() == 2) try_one_comparison(values[0], values[1]);

    if (const auto pieces = is_numeric ? leaves_by_term(target_, terms_) : std::nullopt) try_tree(*pieces, conditions);
    return best_;
  }

 private:
  void try_one_term() {
    // A pair is tried with every operation here, and so takes about four times as long as a comparison.
    const std::optional<Terms::Term> term = terms_.find(target_.values, effort_.tried_pairs / 4);
    if (!term) return;

    const std::string text = terms_.phrase(*term).text;
    const Leaf leaf{~Rows(), term->is_truth() ? concat("int(", text, ')') : text};
    offer(*leaf_tree(leaf), term->cost);
  }

  void try_tree(const CostedLeaves& ends, std::span<const Condition> conditions) {
    const TreePointer tree = fit_tree(ends.leaves, conditions, limit_ - ends.cost, effort_.breadth, meter_);
    if (tree) offer(*tree, ends.cost);
  }

  // This reaches far more pairs of terms than can be kept as conditions.
  void try_one_comparison(const Leaf& first, const Leaf& second) {
    const std::optional<Condition> test = comparison_for(first.rows, terms_, effort_.tried_pairs);
    if (!test) return;
    offer(test->rows == first.rows ? *branch_between({*test}, first, second) : *branch_between({*test}, second, first),
          0);
  }

  void offer(const Tree& tree, int cost_of_leaves) {
    const int cost = tree.cost + cost_of_leaves;
    if (cost >= limit_) return;
    limit_ = cost;
    best_ = {body_of(tree), cost};
  }

  // For the parts of a sum, the tree gives a Grundy value, and the first player wins if their xor is not 0.
  [[nodiscard]] std::string body_of(const Tree& tree) const {
    if (!measures_.are_of_parts()) return tree_statements(tree, terms_);
    return concat("total = xor(", tree_expression(tree, terms_), ' ', measures_.loop_over_parts, ")\n",
                  "return ALICE if total != 0 else BOB\n");
  }

  const MeasureSet& measures_;
  const Terms& terms_;
  const Target& target_;
  EffortLimits effort_;
  int limit_;
  Meter& meter_;
  std::optional<Formula> best_;
};

}  // namespace

std::optional<Formula> fit(const MeasureSet& measures, std::span<const std::optional<Column>> measured,
                           const Target& target, Effort effort, int limit, Meter& meter) {
  const EffortLimits limits = limits_of(effort);
  Terms terms(measures, measured, meter);
  terms.grow_to(terms.size() + limits.terms);
  return FormulaFitter(measures, terms, target, limits, limit, meter).run();
}

}  // namespace whowins::commands::discover
