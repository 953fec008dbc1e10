// Fits a number that is given by different terms on different inputs.
#pragma once

#include "commands/discover/trees.hpp"

namespace whowins::commands::discover {

/// A tree whose leaves are labelled with terms.
struct NumberFormula {
  TreePointer tree;
  /// That of the terms is included.
  int cost = 0;
};

/// Finds a formula that gives `wanted` on these rows, and costs less than `limit`: one term, the least or greatest of a
/// few, or a tree that chooses among them.
std::optional<NumberFormula> fit_number(const Column& wanted, const Rows& rows, const Workbench& bench, int limit);

}  // namespace whowins::commands::discover
