#include "commands/discover/trees.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/cpu.hpp"
#include "base/text.hpp"

namespace whowins::commands::discover {
namespace {

// A branch on the cheapest condition: a measure of cost 1, compared with 0.
constexpr int kCheapestSplit = kBranchCost + 2;
// A formula with more results, or with tests nested more deeply, is a table rather than an insight.
constexpr std::size_t kMostLeaves = 8;
constexpr int kDeepestTest = 4;

int cost_of_branch(std::span<const Condition> test) {
  int cost = kBranchCost;
  for (const Condition& condition : test) cost += condition.cost;
  // The comparison of two conditions costs 1, as that of two terms does.
  return test.size() > 1 ? cost + 1 : cost;
}

// Whether the tree sends each of these rows to its leaf.
bool is_right(const Tree& tree, const Rows& rows) {
  if (tree.leaf != nullptr) return (rows & ~tree.leaf->rows).none();

  Rows holds;
  for (const Condition& test : tree.test) holds ^= test.rows;
  return is_right(*tree.yes, rows & holds) && is_right(*tree.no, rows & ~holds);
}

// The few conditions with the highest scores, best first.
class Ranking {
 public:
  explicit Ranking(std::size_t most) : most_(most) {}

  void offer(float score, const Condition& test) {
    if (entries_.size() == most_ && score <= entries_.back().score) return;
    entries_.insert(std::ranges::upper_bound(entries_, score, std::greater(), &Entry::score), {score, &test});
    if (entries_.size() > most_) entries_.pop_back();
  }

  // Adds the condition at this place to a list, if there is one and the list lacks it.
  void add_to(std::vector<const Condition*>& tests, std::size_t place) const {
    if (place >= entries_.size() || std::ranges::find(tests, entries_[place].test) != tests.end()) return;
    tests.push_back(entries_[place].test);
  }

 private:
  struct Entry {
    float score;
    const Condition* test;
  };

  std::size_t most_;
  std::vector<Entry> entries_;
};

// A branch and bound over trees, which tries only the most promising tests at each node.
class TreeFitter {
 public:
  TreeFitter(std::span<const Leaf> leaves, std::span<const Condition> conditions, Meter& meter)
      : leaves_(leaves), conditions_(conditions), meter_(meter) {
    // The logarithm is taken in double precision, so that the last bit of the float is the same with any C library.
    for (std::size_t n = 1; n <= kRows; ++n) {
      n_log_n_.at(n) = static_cast<float>(n) * static_cast<float>(std::log2(static_cast<double>(n)));
    }
  }

  // Returns null, or a tree for these rows that costs less than `limit`.
  TreePointer fit(const Rows& rows, int limit, std::size_t breadth, int depth) {
    std::vector<const Leaf*> present;
    for (const Leaf& leaf : leaves_) {
      if ((leaf.rows & rows).any()) present.push_back(&leaf);
    }
    if (present.size() == 1) return limit > 0 ? leaf_tree(*present[0]) : nullptr;
    if (limit <= kCheapestSplit * (std::ssize(present) - 1)) return nullptr;

    TreePointer best;
    const auto take = [&](const TreePointer& tree) {
      if (!tree) return;
      best = tree;
      limit = tree->cost;
    };
    if (present.size() == 2) {
      take(fit_one_condition(rows, *present[0], *present[1], limit));
      // To try all pairs is dear, so it is done only at the root.
      if (depth == 0) take(fit_two_conditions(rows, *present[0], *present[1], limit));
    }
    if (limit <= 2 * kCheapestSplit || depth >= kDeepestTest) return best;

    // The breadth halves at each level, which keeps the number of trees small.
    const std::size_t narrower = std::max<std::size_t>(breadth / 2, 1);
    for (const Condition* test : promising(rows, present, limit - kBranchCost - kCheapestSplit, breadth)) {
      take(fit_below(*test, rows, limit, narrower, depth + 1));
    }
    return best;
  }

 private:
  [[nodiscard]] std::span<const Condition> cheaper_than(int cost) const {
    return {conditions_.begin(), std::ranges::lower_bound(conditions_, cost, {}, &Condition::cost)};
  }

  TreePointer fit_below(const Condition& test, const Rows& rows, int limit, std::size_t breadth, int depth) {
    const int spent = test.cost + kBranchCost;
    TreePointer yes = fit(rows & test.rows, limit - spent, breadth, depth);
    if (!yes) return nullptr;
    TreePointer no = fit(rows & ~test.rows, limit - spent - yes->cost, breadth, depth);
    if (!no) return nullptr;

    // The test may only have cleared the way for a subtree that is right without it.
    if (is_right(*no, rows)) return no;
    if (is_right(*yes, rows)) return yes;
    return std::make_shared<Tree>(Tree{spent + yes->cost + no->cost, nullptr, {test}, yes, no});
  }

  // Finds the cheapest condition that tells two leaves apart.
  TreePointer fit_one_condition(const Rows& rows, const Leaf& first, const Leaf& second, int limit) {
    const std::span<const Condition> affordable = cheaper_than(limit - kBranchCost);
    meter_.spend(affordable.size());

    const Rows rows_of_first = first.rows & rows;
    const Rows rows_of_second = second.rows & rows;
    for (const Condition& test : affordable) {
      const Rows holds = test.rows & rows;
      if (holds == rows_of_first) return branch_between({test}, first, second);
      if (holds == rows_of_second) return branch_between({test}, second, first);
    }
    return nullptr;
  }

  // Finds two conditions of which exactly one holds on the rows of one leaf, as with the parity of a sum. Each
  // condition determines the rows that its partner must have, so the partner is looked up.
  TreePointer fit_two_conditions(const Rows& rows, const Leaf& first, const Leaf& second, int limit) {
    constexpr UInt kStepsForALookUp = 20;
    const std::span<const Condition> affordable = cheaper_than(limit - kCheapestSplit);
    meter_.spend(kStepsForALookUp * affordable.size());

    TreePointer best;
    std::unordered_map<Rows, const Condition*> by_rows;
    for (const Condition& test : affordable) {
      for (const auto& [yes, no] : {std::pair(&first, &second), std::pair(&second, &first)}) {
        const auto partner = by_rows.find((test.rows ^ yes->rows) & rows);
        if (partner == by_rows.end()) continue;

        std::vector<Condition> both{*partner->second, test};
        if (cost_of_branch(both) >= limit) continue;
        best = branch_between(std::move(both), *yes, *no);
        limit = best->cost;
      }
      // The cheaper of the two comes first, and costs less than half of the limit.
      if (2 * test.cost < limit) by_rows.try_emplace(test.rows & rows, &test);
    }
    return best;
  }

  // Ranks the tests by the information that they gain, in three ways, and takes the best of each in turn: those that
  // tell the most for their cost, those that settle one side outright, and the cheap ones that tell the most, since a
  // parity may tell little until the next test is made.
  std::vector<const Condition*> promising(const Rows& rows, std::span<const Leaf* const> present, int limit,
                                          std::size_t breadth) {
    constexpr UInt kStepsForATest = 4;
    // A side with two different results has at least 2 bits of entropy, so one below this has only rounding errors.
    constexpr float kNoEntropy = 0.5F;
    // A test that settles one side leaves only one subtree to pay for, so its own cost counts for less.
    constexpr float kCostOfTheRest = 6;
    constexpr int kCheapTest = 3;

    std::array<Rows, kMostLeaves> classes;
    std::array<std::size_t, kMostLeaves> totals{};
    for (std::size_t k = 0; k < present.size(); ++k) {
      classes.at(k) = present[k]->rows & rows;
      totals.at(k) = classes.at(k).count();
    }
    const std::size_t total = rows.count();
    float whole_entropy = n_log_n_[total];
    for (const std::size_t count : totals) whole_entropy -= n_log_n_[count];

    Ranking informative(breadth);
    Ranking decisive(breadth);
    Ranking cheap(breadth);
    const std::span<const Condition> affordable = cheaper_than(limit);
    meter_.spend(kStepsForATest * affordable.size());
    // The kernel lets the loop use the processor's instruction that counts bits.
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

        const float gain = whole_entropy - in_entropy - out_entropy;
        const auto cost = static_cast<float>(test.cost);
        informative.offer(gain / (cost + kBranchCost), test);
        if (in_entropy < kNoEntropy || out_entropy < kNoEntropy) decisive.offer(gain / (cost + kCostOfTheRest), test);
        if (test.cost <= kCheapTest) cheap.offer((gain + 1) / (cost * cost * cost), test);
      }
    });

    std::vector<const Condition*> tests;
    for (std::size_t place = 0; place < breadth; ++place) {
      informative.add_to(tests, place);
      decisive.add_to(tests, place);
      if (breadth > 1) cheap.add_to(tests, place);
    }
    return tests;
  }

  std::span<const Leaf> leaves_;
  std::span<const Condition> conditions_;
  Meter& meter_;
  std::array<float, kRows + 1> n_log_n_{};  // the entropy of a set of rows is a sum of these
};

std::string test_text(const Tree& tree, bool negated, const Terms& terms) {
  if (tree.test.size() == 1) return condition_text(tree.test[0], negated, terms);
  return concat('(', condition_text(tree.test[0], false, terms), negated ? ") == (" : ") != (",
                condition_text(tree.test[1], false, terms), ')');
}

}  // namespace

TreePointer leaf_tree(const Leaf& leaf) { return std::make_shared<Tree>(Tree{.leaf = &leaf}); }

TreePointer branch_between(std::vector<Condition> test, const Leaf& yes, const Leaf& no) {
  const int cost = cost_of_branch(test);
  return std::make_shared<Tree>(Tree{cost, nullptr, std::move(test), leaf_tree(yes), leaf_tree(no)});
}

TreePointer fit_tree(std::span<const Leaf> leaves, std::span<const Condition> conditions, int limit,
                     std::size_t breadth, Meter& meter) {
  if (leaves.size() > kMostLeaves) return nullptr;
  return TreeFitter(leaves, conditions, meter).fit(~Rows(), limit, breadth, 0);
}

std::string tree_expression(const Tree& tree, const Terms& terms) {
  if (tree.leaf != nullptr) return tree.leaf->text;

  // The simpler side is written first, and of two leaves the one that was listed first.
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

  // The simpler side goes into the `if`, so that the rest needs no indentation.
  const bool flipped = tree.no->cost < tree.yes->cost;
  std::string text = concat("if ", test_text(tree, flipped, terms), ":\n");
  const std::string inner = tree_statements(flipped ? *tree.no : *tree.yes, terms);
  for (const std::string_view line : split(trimmed(inner), '\n')) text += concat("    ", line, '\n');
  return text + tree_statements(flipped ? *tree.yes : *tree.no, terms);
}

}  // namespace whowins::commands::discover
