#include "commands/discover/fit.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "commands/discover/trees.hpp"

namespace whowins::discover {
namespace {

struct Effort {
  std::size_t terms;
  std::size_t kept_pairs;
  std::size_t tried_pairs;
  std::size_t breadth;
};
constexpr std::array<Effort, kStages> kEfforts{{{400, 4000, 100'000, 6},
                                                {4000, 40'000, 3'000'000, 6},
                                                {30'000, 150'000, 20'000'000, 4},
                                                {8000, 40'000, 100'000, 20}}};

Rows rows_where_equal(const Column& a, const Column& b) {
  Rows rows;
  for (std::size_t row = 0; row < kRows; ++row) rows[row] = a[row] == b[row];
  return rows;
}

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

// A few terms or numbers that between them give every value. Adds their costs to `cost`.
std::vector<Leaf> leaves_by_term(const Target& target, const Terms& terms, int& cost) {
  constexpr std::size_t kMost = 3;
  std::vector<std::pair<Leaf, int>> options;
  for (Leaf& leaf : leaves_by_value(target)) options.emplace_back(std::move(leaf), 1);
  for (std::size_t k = 0; k < terms.size(); ++k) {
    const Rows rows = rows_where_equal(terms.values(k), target.values);
    if (rows.count() >= kRows / 8 && !terms.is_truth(k))
      options.emplace_back(Leaf{rows, terms.phrase(k).text}, terms[k].cost);
  }
  std::vector<Leaf> leaves;
  for (Rows open = ~Rows(); open.any(); open &= ~leaves.back().rows) {
    if (leaves.size() == kMost) return {};
    const auto worth = [&](const auto& option) {
      return static_cast<double>((option.first.rows & open).count()) / (option.second + 8);
    };
    const auto& [leaf, its_cost] = *std::ranges::max_element(options, {}, worth);
    leaves.push_back({leaf.rows & open, leaf.text});
    cost += its_cost;
  }
  return leaves;
}

}  // namespace

std::optional<Formula> fit(const Vocabulary& vocabulary, std::span<const std::optional<Column>> measured,
                           const Target& target, int stage, int limit, Meter& meter) {
  const Effort& effort = kEfforts.at(static_cast<std::size_t>(stage));
  Terms terms(vocabulary, measured, meter);
  terms.grow_to(terms.size() + effort.terms);
  std::optional<Formula> best;
  const auto offer = [&](const Tree& tree, int extra_cost) {
    const std::string& loop = vocabulary.loop_over_parts;
    if (tree.cost + extra_cost >= limit) return;
    limit = tree.cost + extra_cost;
    best = {loop.empty() ? tree_statements(tree, terms)
                         : concat("total = xor(", tree_expression(tree, terms), ' ', loop,
                                  ")\nreturn ALICE if total != 0 else BOB\n"),
            limit};
  };

  const bool is_number = target.names.empty();
  if (const auto term = is_number ? terms.find(target.values, effort.tried_pairs / 4) : std::nullopt) {
    const Phrase phrase = terms.phrase(*term);
    const bool is_truth = term->kind == Terms::Kind::measure && vocabulary.measures[term->left].is_truth;
    const Leaf leaf{~Rows(), is_truth ? concat("int(", phrase.text, ')') : phrase.text};
    offer({.leaf = &leaf}, term->cost);
  }
  const std::vector<Leaf> leaves = leaves_by_value(target);
  const std::pmr::vector<Condition> conditions = conditions_on(terms, vocabulary, effort.kept_pairs, meter);
  if (const auto tree = fit_tree(leaves, conditions, limit, effort.breadth, meter)) offer(*tree, 0);
  if (const auto test = leaves.size() == 2 ? comparison_for(leaves[0].rows, terms, effort.tried_pairs) : std::nullopt) {
    const std::size_t yes = test->rows == leaves[0].rows ? 0 : 1;
    offer({test->cost + 2,
           nullptr,
           {*test},
           std::make_shared<Tree>(Tree{.leaf = &leaves[yes]}),
           std::make_shared<Tree>(Tree{.leaf = &leaves[1 - yes]})},
          0);
  }
  int leaf_cost = 0;
  const std::vector<Leaf> term_leaves = is_number ? leaves_by_term(target, terms, leaf_cost) : std::vector<Leaf>();
  if (const auto tree =
          term_leaves.empty() ? nullptr : fit_tree(term_leaves, conditions, limit - leaf_cost, effort.breadth, meter))
    offer(*tree, leaf_cost);
  return best;
}

}  // namespace whowins::discover
