// Small decision trees over conditions.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "commands/discover/workbench.hpp"

namespace whowins::commands::discover {

/// Something to return, and the rows on which that is right. Several leaves may be right on one row.
struct Leaf {
  Rows rows;
  /// It stands for a term or for a form of answer, as the caller chooses.
  std::uint32_t label = 0;
};

/// Either a leaf, or a test with a tree for each of its results.
struct Tree {
  int cost = 0;
  Leaf leaf;
  /// This has one condition or two, unless the tree is a leaf. With two, the test is that exactly one of them holds.
  std::vector<Condition> test;
  std::shared_ptr<const Tree> yes;
  std::shared_ptr<const Tree> no;

  [[nodiscard]] bool is_leaf() const { return test.empty(); }
};

using TreePointer = std::shared_ptr<const Tree>;

/// Each branch is one more special case, and special cases are how a formula fits by accident.
inline constexpr int kBranchCost = 2;
/// This is a branch on the cheapest condition: a term of cost 1, compared with 0.
inline constexpr int kCheapestSplit = kBranchCost + 2;
/// A formula with more results is a table rather than an insight.
inline constexpr std::size_t kMostLeaves = 6;

TreePointer leaf_tree(const Leaf& leaf);

/// Returns null, or the cheapest tree found that sends each row of the leaves to one that is right for it, and costs
/// less than `limit`.
TreePointer fit_tree(std::span<const Leaf> leaves, const Workbench& bench, int limit);

}  // namespace whowins::commands::discover
