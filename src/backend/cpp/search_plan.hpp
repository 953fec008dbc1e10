// Decides how a game is searched, and turns its `move` into the function that lists the moves.
#pragma once

#include <vector>

#include "lang/check/program.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::cpp {

struct SearchPlan {
  /// The functions that the search calls. The first lists the moves.
  std::vector<std::size_t> rules;
  /// For each value of the position, whether two offsets stand for it.
  std::vector<bool> is_stretch;
  /// What the search goes through: the position with those offsets, or one part of a sum.
  const ir::Type* state = nullptr;
  bool uses_canonical = false;
  /// A position is looked up by a few ints.
  bool has_int_key = false;
  /// Depth-first search may meet a position again, and must then give way to retrograde analysis.
  bool may_cycle = false;

  [[nodiscard]] std::size_t move() const { return rules.front(); }
};

/// Adds the function that lists the moves to the program, whose checks must have been dropped.
SearchPlan plan_search(const lang::Program& checked, ir::Program& program);

}  // namespace whowins::cpp
