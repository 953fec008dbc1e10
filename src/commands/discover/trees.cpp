#include "commands/discover/trees.hpp"

#include <algorithm>
#include <cmath>

#include "base/cpu.hpp"
#include "commands/discover/periods.hpp"

namespace whowins::commands::discover {
namespace {

// A formula with tests nested more deeply is a table rather than an insight.
constexpr int kDeepestTest = 4;

int cost_of_branch(std::span<const Condition> test) {
  int cost = kBranchCost;
  for (const Condition& condition : test) cost += condition.cost;
  // The comparison of two conditions costs 1, as that of two terms does.
  return test.size() > 1 ? cost + 1 : cost;
}

// Whether the tree sends each of these rows to a leaf that is right for it.
bool is_right(const Tree& tree, const Rows& rows) {
  if (tree.is_leaf()) return tree.leaf.rows.includes(rows);

  Rows holds;
  for (const Condition& test : tree.test) holds = holds ^ test.rows;
  return is_right(*tree.yes, rows & holds) && is_right(*tree.no, rows & ~holds);
}

Rows rows_of_others(std::span<const Leaf> leaves, std::size_t own) {
  Rows rows;
  for (std::size_t k = 0; k < leaves.size(); ++k) {
    if (k != own) rows = rows | leaves[k].rows;
  }
  return rows;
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
  TreeFitter(std::span<const Leaf> leaves, const Workbench& bench) : leaves_(leaves), bench_(bench) {
    // The logarithm is taken in double precision, so that the last bit of the float is the same with any C library.
    for (std::size_t n = 1; n <= kRows; ++n) {
      n_log_n_.at(n) = static_cast<float>(n) * static_cast<float>(std::log2(static_cast<double>(n)));
    }
  }

  // Returns null, or a tree for these rows that costs less than `limit`.
  TreePointer fit(const Rows& rows, int limit, std::size_t breadth, int depth) {
    const std::vector<Leaf> present = needed_on(rows);
    if (present.size() == 1) return limit > 0 ? tree_for(present[0]) : nullptr;
    if (limit <= kCheapestSplit * (std::ssize(present) - 1)) return nullptr;

    TreePointer best;
    const auto take = [&](const TreePointer& tree) {
      if (!tree) return;
      best = tree;
      limit = tree->cost;
    };
    if (present.size() == 2) {
      take(fit_one_condition(present[0], present[1], limit));
      // To try all pairs is dear, so it is done only near the root.
      if (depth == 0) take(fit_two_conditions(present[0], present[1], limit));
      if (depth <= 1) take(fit_period(present[0], present[1], limit));
      if (depth <= 1) take(fit_comparison(present[0], present[1], limit, depth));
    }
    if (limit <= 2 * kCheapestSplit || depth >= kDeepestTest) return best;

    // The breadth halves at each level, which keeps the number of trees small.
    const std::size_t narrower = std::max<std::size_t>(breadth / 2, 1);
    for (const Condition* test : promising(present, limit - kBranchCost - kCheapestSplit, breadth)) {
      take(fit_below(*test, rows, limit, narrower, depth + 1));
    }
    return best;
  }

 private:
  // The leaves that these rows cannot do without, each with the rows on which it alone is right.
  [[nodiscard]] std::vector<Leaf> needed_on(const Rows& rows) const {
    std::vector<Leaf> needed(leaves_.begin(), leaves_.end());
    for (std::size_t k = needed.size(); k-- > 0;) {
      if (rows_of_others(needed, k).includes(rows)) needed.erase(needed.begin() + static_cast<std::ptrdiff_t>(k));
    }

    std::vector<Leaf> alone = needed;
    for (std::size_t k = 0; k < needed.size(); ++k) alone[k].rows = rows & ~rows_of_others(needed, k);
    return alone;
  }

  [[nodiscard]] TreePointer tree_for(const Leaf& narrowed) const {
    return leaf_tree(*std::ranges::find(leaves_, narrowed.label, &Leaf::label));
  }

  // The test must hold on all the rows of one leaf, and on none of the other's.
  [[nodiscard]] TreePointer branch_between(std::vector<Condition> test, const Leaf& first, const Leaf& second) const {
    const Rows holds = test.size() == 1 ? test[0].rows : test[0].rows ^ test[1].rows;
    const bool is_for_first = holds.includes(first.rows);
    const int cost = cost_of_branch(test);
    return std::make_shared<Tree>(Tree{
        cost, {}, std::move(test), tree_for(is_for_first ? first : second), tree_for(is_for_first ? second : first)});
  }

  [[nodiscard]] std::span<const Condition> cheaper_than(int cost) const {
    return {bench_.conditions.begin(), std::ranges::lower_bound(bench_.conditions, cost, {}, &Condition::cost)};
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
    return std::make_shared<Tree>(Tree{spent + yes->cost + no->cost, {}, {test}, yes, no});
  }

  // Finds the cheapest condition that tells two leaves apart.
  TreePointer fit_one_condition(const Leaf& first, const Leaf& second, int limit) {
    const std::span<const Condition> affordable = cheaper_than(limit - kBranchCost);
    bench_.meter.spend(affordable.size() / 3);

    const Rows rows = first.rows | second.rows;
    for (const Condition& test : affordable) {
      const Rows holds = test.rows & rows;
      if (holds == first.rows || holds == second.rows) return branch_between({test}, first, second);
    }
    return nullptr;
  }

  // Finds two conditions of which exactly one holds on the rows of one leaf, as with the parity of a sum. Each
  // condition determines the rows that its partner must have, so the partner is looked up.
  TreePointer fit_two_conditions(const Leaf& first, const Leaf& second, int limit) {
    constexpr UInt kStepsForALookUp = 3;
    const std::span<const Condition> affordable = cheaper_than(limit - kCheapestSplit);
    bench_.meter.spend(kStepsForALookUp * affordable.size());

    const Rows rows = first.rows | second.rows;
    TreePointer best;
    HashIndex by_rows(bench_.meter.memory());
    for (std::size_t k = 0; k < affordable.size(); ++k) {
      const Condition& test = affordable[k];
      for (const Leaf* leaf : {&first, &second}) {
        const std::optional<std::uint32_t> partner = by_rows.find(((test.rows ^ leaf->rows) & rows).hash());
        if (!partner) continue;

        std::vector<Condition> both{affordable[*partner], test};
        if (cost_of_branch(both) >= limit) continue;
        best = branch_between(std::move(both), first, second);
        limit = best->cost;
      }
      // The cheaper of the two comes first, and costs less than half of the limit.
      if (2 * test.cost < limit) by_rows.insert((test.rows & rows).hash(), k);
    }
    return best;
  }

  TreePointer fit_period(const Leaf& first, const Leaf& second, int limit) {
    Column is_second{};
    for (const std::size_t row : second.rows.list()) is_second[row] = 1;
    Terms& terms = bench_.terms;
    const std::optional<TermId> term =
        periodic_term(is_second, first.rows | second.rows, terms, limit - kBranchCost, bench_.meter);
    if (!term) return nullptr;
    const Rows rows = rows_where_greater(terms.values(*term), Column{});
    return branch_between({{rows, terms[*term].cost, Condition::Kind::exceeds, *term}}, first, second);
  }

  TreePointer fit_comparison(const Leaf& first, const Leaf& second, int limit, int depth) {
    // The nodes below the root share as many pairs as the root has.
    const std::size_t pairs = bench_.effort.tried_pairs / (depth == 0 ? 1 : 4 * bench_.effort.breadth);
    const std::optional<Condition> test =
        comparison_between(first.rows, second.rows, bench_.terms, pairs, limit - kBranchCost, bench_.meter);
    return test ? branch_between({*test}, first, second) : nullptr;
  }

  // Ranks the tests by the information that they gain, in three ways, and takes the best of each in turn: those that
  // tell the most for their cost, those that settle one side outright, and the cheap ones that tell the most, since a
  // parity may tell little until the next test is made.
  std::vector<const Condition*> promising(std::span<const Leaf> present, int limit, std::size_t breadth) {
    // A side with two different results has at least 2 bits of entropy, so one below this has only rounding errors.
    constexpr float kNoEntropy = 0.5F;
    // A test that settles one side leaves only one subtree to pay for, so its own cost counts for less.
    constexpr float kCostOfTheRest = 6;
    constexpr int kCheapTest = 3;

    std::array<std::size_t, kMostLeaves> totals{};
    std::size_t total = 0;
    for (std::size_t k = 0; k < present.size(); ++k) total += totals.at(k) = present[k].rows.size();
    float whole_entropy = n_log_n_[total];
    for (const std::size_t count : totals) whole_entropy -= n_log_n_[count];

    Ranking informative(breadth);
    Ranking decisive(breadth);
    Ranking cheap(breadth);
    const std::span<const Condition> affordable = cheaper_than(limit);
    bench_.meter.spend(present.size() * affordable.size() / 2);
    // The kernel lets the loop use the processor's instruction that counts bits.
    with_kernel(default_kernel(), [&] {
      for (const Condition& test : affordable) {
        std::size_t in = 0;
        float in_entropy = 0;
        float out_entropy = 0;
        for (std::size_t k = 0; k < present.size(); ++k) {
          const std::size_t count = (test.rows & present[k].rows).size();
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
  const Workbench& bench_;
  std::array<float, kRows + 1> n_log_n_{};  // the entropy of a set of rows is a sum of these
};

}  // namespace

TreePointer leaf_tree(const Leaf& leaf) { return std::make_shared<Tree>(Tree{.leaf = leaf}); }

TreePointer fit_tree(std::span<const Leaf> leaves, const Workbench& bench, int limit) {
  if (leaves.size() > kMostLeaves) return nullptr;
  return TreeFitter(leaves, bench).fit(rows_of_others(leaves, leaves.size()), limit, bench.effort.breadth, 0);
}

}  // namespace whowins::commands::discover
