// Small decision trees over conditions.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "commands/discover/conditions.hpp"

namespace whowins::commands::discover {

/// Something to return, and the rows that are to get it.
struct Leaf {
  Rows rows;
  std::string text;
};

/// Either a leaf, or a test with a tree for each of its results.
struct Tree {
  int cost = 0;
  const Leaf* leaf = nullptr;
  /// This has one condition or two. With two, the test is that exactly one of the two holds.
  std::vector<Condition> test;
  std::shared_ptr<const Tree> yes;
  std::shared_ptr<const Tree> no;
};

using TreePointer = std::shared_ptr<const Tree>;

/// Each branch is one more special case, and special cases are how a formula fits by accident.
inline constexpr int kBranchCost = 2;

TreePointer leaf_tree(const Leaf& leaf);

/// A tree of one test between two leaves.
TreePointer branch_between(std::vector<Condition> test, const Leaf& yes, const Leaf& no);

/// Returns null, or the cheapest tree found that sends every row to its leaf, and costs less than `limit`. `breadth` is
/// how many of the most promising tests are tried at the top.
TreePointer fit_tree(std::span<const Leaf> leaves, std::span<const Condition> conditions, int limit,
                     std::size_t breadth, Meter& meter);

/// These write a tree in the rule language: as statements that return, and as one expression.
std::string tree_statements(const Tree& tree, const Terms& terms);
std::string tree_expression(const Tree& tree, const Terms& terms);

}  // namespace whowins::commands::discover
