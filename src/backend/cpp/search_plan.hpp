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

/// Whether a fixed value of a sum is stored with each part. An int is, so that cases may alternate between a few of
/// them. Any other may be as large as a whole graph, so the table is emptied when it changes.
bool is_in_key_of_part(const ir::Type& fixed);

/// Adds the function that lists the moves to the program, whose checks must have been dropped.
SearchPlan plan_search(const lang::Program& checked, ir::Program& program);

}  // namespace whowins::cpp
