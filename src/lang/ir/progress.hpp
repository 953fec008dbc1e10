#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// An int of the position: the parameter of `move` that has it, and the fields that lead to it in what is offered.
struct Coordinate {
  std::size_t parameter = 0;
  std::vector<std::size_t> fields;
};

/// Whether it is certain that no position can be reached from itself, because each move that the function offers takes
/// one of these ints further in a direction from which no move leads back. `setters` are the functions that may assign
/// to globals.
bool always_progresses(const Program& program, const Function& move, std::span<const Coordinate> coordinates,
                       std::span<const std::size_t> setters);

}  // namespace whowins::ir
