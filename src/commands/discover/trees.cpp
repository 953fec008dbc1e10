#include "commands/discover/trees.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/cpu.hpp"
#include "base/text.hpp"

namespace whowins::discover {
namespace {

using TreePointer = std::shared_ptr<const Tree>;

// Each branch is one more special case, and special cases are how a formula fits by accident.
constexpr int kBranchCost = 2;
constexpr int kCheapestSplit = kBranchCost + 2;
constexpr std::size_t kMostLeaves = 8;

class TreeFitter {
 public:
  TreeFitter(std::span<const Leaf> leaves, std::span<const Condition> conditions, Meter& meter)
      : leaves_(leaves), conditions_(conditions), meter_(meter) {
    for (std::size_t n = 1; n <= kRows; ++n) n_log_n_.at(n) = static_cast<float>(n) * std::log2(static_cast<float>(n));
  }

  TreePointer fit(const Rows& rows, int limit, std::size_t breadth, int depth) {
    std::vector<const Leaf*> present;
    for (const Leaf& leaf : leaves_) {
      if ((leaf.rows & rows).any()) present.push_back(&leaf);
    }
    if (present.size() == 1) return limit > 0 ? std::make_shared<Tree>(Tree{.leaf = present[0]}) : nullptr;
    if (limit <= kCheapestSplit * (std::ssize(present) - 1)) return nullptr;
    TreePointer best = present.size() == 2 ? one_test(rows, *present[0], *present[1], limit, depth == 0) : nullptr;
    if (best) limit = best->cost;
    if (limit <= 2 * kCheapestSplit || depth >= kDeepest) return best;
    for (const Condition* test : promising(rows, present, limit - kBranchCost - kCheapestSplit, breadth)) {
      const int spent = test->cost + kBranchCost;
      const std::size_t narrower = std::max<std::size_t>(breadth / 2, 1);
      const TreePointer yes = fit(rows & test->rows, limit - spent, narrower, depth + 1);
      const TreePointer no = yes ? fit(rows & ~test->rows, limit - spent - yes->cost, narrower, depth + 1) : nullptr;
      if (!no) continue;
      // A test may only have cleared the way for a subtree that is right without it.
      best = is_right(*no, rows) ? no
             : is_right(*yes, rows)
                 ? yes
                 : std::make_shared<Tree>(Tree{spent + yes->cost + no->cost, nullptr, {*test}, yes, no});
      limit = best->cost;
    }
    return best;
  }

 private:
  static constexpr int kDeepest = 4;
  using Ranked = std::pair<float, const Condition*>;

  [[nodiscard]] std::span<const Condition> cheaper_than(int cost) const {
    return {conditions_.begin(), std::ranges::lower_bound(conditions_, cost, {}, &Condition::cost)};
  }

  static bool is_right(const Tree& tree, const Rows& rows) {
    if (tree.leaf != nullptr) return (rows & ~tree.leaf->rows).none();
    Rows holds;
    for (const Condition& test : tree.test) holds ^= test.rows;
    return is_right(*tree.yes, rows & holds) && is_right(*tree.no, rows & ~holds);
  }

  static TreePointer branch(std::vector<Condition> test, int cost, const Leaf& yes, const Leaf& no) {
    return std::make_shared<Tree>(Tree{cost, nullptr, std::move(test), std::make_shared<Tree>(Tree{.leaf = &yes}),
                                       std::make_shared<Tree>(Tree{.leaf = &no})});
  }

  // One condition that tells two leaves apart, or else two of which exactly one holds, as with a sum's parity.
  TreePointer one_test(const Rows& rows, const Leaf& first, const Leaf& second, int limit, bool tries_pairs) {
    const std::span<const Condition> affordable = cheaper_than(limit - kBranchCost);
    const Rows wanted = first.rows & rows;
    const Rows others = second.rows & rows;
    meter_.spend(affordable.size());
    TreePointer best;
    for (const Condition& test : affordable) {
      const Rows holds = test.rows & rows;
      if (holds != wanted && holds != others) continue;
      best = branch({test}, limit = test.cost + kBranchCost, holds == wanted ? first : second,
                    holds == wanted ? second : first);
      break;
    }
    if (!tries_pairs) return best;
    meter_.spend(20 * affordable.size());
    std::unordered_map<Rows, const Condition*> by_rows;
    for (const Condition& test : cheaper_than(limit - kCheapestSplit)) {
      for (const Leaf* leaf : {&first, &second}) {
        const auto partner = by_rows.find((test.rows ^ leaf->rows) & rows);
        if (partner == by_rows.end() || partner->second->cost + test.cost + kBranchCost + 1 >= limit) continue;
        best = branch({*partner->second, test}, limit = partner->second->cost + test.cost + kBranchCost + 1, *leaf,
                      leaf == &first ? second : first);
      }
      if (2 * test.cost < limit) by_rows.try_emplace(test.rows & rows, &test);
    }
    return best;
  }

  // In turn: the tests that tell the most for their cost, those that settle the most rows outright, and the cheap ones
  // that tell the most, since a parity may tell little until the next test is made.
  std::vector<const Condition*> promising(const Rows& rows, std::span<const Leaf* const> present, int limit,
                                          std::size_t breadth) {
    std::array<std::vector<Ranked>, 3> rankings;
    const auto rank = [&](std::vector<Ranked>& ranking, float score, const Condition& test) {
      if (ranking.size() == breadth && score <= ranking.back().first) return;
      ranking.insert(std::ranges::upper_bound(ranking, score, std::greater(), &Ranked::first), {score, &test});
      if (ranking.size() > breadth) ranking.pop_back();
    };
    const std::span<const Condition> affordable = cheaper_than(limit);
    meter_.spend(4 * affordable.size());
    std::array<Rows, kMostLeaves> classes;
    std::array<std::size_t, kMostLeaves> totals{};
    for (std::size_t k = 0; k < present.size(); ++k) totals.at(k) = (classes.at(k) = present[k]->rows & rows).count();
    const std::size_t total = rows.count();
    float whole = n_log_n_[total];
    for (const std::size_t count : totals) whole -= n_log_n_[count];
    with_kernel(default_kernel(), [&] {
      for (const Condition& test : affordable) {
        std::size_t in = 0;
        float in_entropy = 0;
        float out_entropy = 0;
        for (std::size_t k = 0; k < present.size(); ++k) {
          const std::size_t count = (test.rows & classes[k]).count();
          in += count;
          in_entropy -= n_log_n_[count];
          out_entropy -= n_log_n_[totals[k] - count];
        }
        if (in == 0 || in == total) continue;
        in_entropy += n_log_n_[in];
        out_entropy += n_log_n_[total - in];
        const float gain = whole - in_entropy - out_entropy;
        const auto cost = static_cast<float>(test.cost);
        rank(rankings[0], gain / (cost + 2), test);
        if (in_entropy < 0.5F || out_entropy < 0.5F) rank(rankings[1], gain / (cost + 6), test);
        if (test.cost <= 3) rank(rankings[2], (gain + 1) / (cost * cost * cost), test);
      }
    });
    return in_turn(rankings, breadth);
  }

  static std::vector<const Condition*> in_turn(const std::array<std::vector<Ranked>, 3>& rankings,
                                               std::size_t breadth) {
    std::vector<const Condition*> tests;
    for (std::size_t place = 0; place < breadth; ++place) {
      for (const std::vector<Ranked>& ranking : rankings) {
        const bool is_wanted = place < ranking.size() && (&ranking != &rankings[2] || breadth > 1);
        if (is_wanted && std::ranges::find(tests, ranking[place].second) == tests.end())
          tests.push_back(ranking[place].second);
      }
    }
    return tests;
  }

  std::span<const Leaf> leaves_;
  std::span<const Condition> conditions_;
  Meter& meter_;
  std::array<float, kRows + 1> n_log_n_{};
};

std::string test_text(const Tree& tree, bool negated, const Terms& terms) {
  if (tree.test.size() == 1) return condition_text(tree.test[0], negated, terms);
  return concat('(', condition_text(tree.test[0], false, terms), negated ? ") == (" : ") != (",
                condition_text(tree.test[1], false, terms), ')');
}

}  // namespace

TreePointer fit_tree(std::span<const Leaf> leaves, std::span<const Condition> conditions, int limit,
                     std::size_t breadth, Meter& meter) {
  return leaves.size() > kMostLeaves ? nullptr : TreeFitter(leaves, conditions, meter).fit(~Rows(), limit, breadth, 0);
}

std::string tree_expression(const Tree& tree, const Terms& terms) {
  if (tree.leaf != nullptr) return tree.leaf->text;
  // The simpler side first, and of two leaves the one that was listed first.
  const bool flipped = tree.yes->leaf != nullptr && tree.no->leaf != nullptr ? tree.no->leaf < tree.yes->leaf
                                                                             : tree.no->cost < tree.yes->cost;
  const Tree& first = flipped ? *tree.no : *tree.yes;
  const std::string text = tree_expression(first, terms);
  return concat(first.leaf != nullptr ? text : '(' + text + ')', " if ", test_text(tree, flipped, terms), " else ",
                tree_expression(flipped ? *tree.yes : *tree.no, terms));
}

std::string tree_statements(const Tree& tree, const Terms& terms) {
  if (tree.leaf != nullptr || (tree.yes->leaf != nullptr && tree.no->leaf != nullptr))
    return concat("return ", tree_expression(tree, terms), '\n');
  const bool flipped = tree.no->cost < tree.yes->cost;
  std::string text = concat("if ", test_text(tree, flipped, terms), ":\n");
  const std::string inner = tree_statements(flipped ? *tree.no : *tree.yes, terms);
  for (const std::string_view line : split(trimmed(inner), '\n')) text += concat("    ", line, '\n');
  return text + tree_statements(flipped ? *tree.yes : *tree.no, terms);
}

}  // namespace whowins::discover
