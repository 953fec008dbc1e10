#pragma once

#include <cstddef>
#include <vector>

#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// What must be left of a program.
struct Needs {
  /// What these functions return is needed.
  std::vector<std::size_t> entry_points;
  /// So is all that has one of these effects. A change to a container is needed only if something may see it.
  Effects effects;
  /// Whether what is left must still fail wherever it did.
  bool checks = true;
};

/// Removes from the functions that may run all that is not needed. Their locals must not have been declared yet.
void prune(Program& program, std::size_t globals, const Needs& needs);

}  // namespace whowins::ir
