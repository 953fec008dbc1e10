#pragma once

#include "commands/discover/conditions.hpp"

namespace whowins::commands::discover {

/// How much one fit tries.
struct Effort {
  Terms::Limits terms;
  /// The pairs of terms whose comparisons become conditions for trees.
  std::size_t kept_pairs = 0;
  /// The pairs of terms that are tried for one purpose, and then forgotten.
  std::size_t tried_pairs = 0;
  /// How many of the most promising choices are followed up, among the tests of a tree and the pieces of a number.
  std::size_t breadth = 0;
  /// The terms that are built from the keys to a question alone. With none, no keys are sought.
  std::size_t terms_of_keys = 0;
};

/// What the parts of a formula are built from.
struct Workbench {
  Terms& terms;
  /// The cheapest come first.
  std::span<const Condition> conditions;
  const Effort& effort;
  Meter& meter;
};

}  // namespace whowins::commands::discover
