// Small decision trees over conditions.
#pragma once

#include <memory>

#include "commands/discover/conditions.hpp"

namespace whowins::discover {

/// Something to return, and the rows that are to get it.
struct Leaf {
  Rows rows;
  std::string text;
};

struct Tree {
  int cost = 0;
  const Leaf* leaf = nullptr;
  /// If there is a second, the test is that exactly one of the two holds.
  std::vector<Condition> test;
  std::shared_ptr<const Tree> yes;
  std::shared_ptr<const Tree> no;
};

/// The cheapest tree found that sends every row to its leaf, and costs less than `limit`. `breadth` is how many of the
/// most promising tests are tried at the top.
std::shared_ptr<const Tree> fit_tree(std::span<const Leaf> leaves, std::span<const Condition> conditions, int limit,
                                     std::size_t breadth, Meter& meter);

/// As statements that return, and as one expression.
std::string tree_statements(const Tree& tree, const Terms& terms);
std::string tree_expression(const Tree& tree, const Terms& terms);

}  // namespace whowins::discover
