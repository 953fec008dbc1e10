#pragma once

#include <cstddef>
#include <span>

#include "lang/ir/ir.hpp"

namespace whowins::cpp {

/// Removes what a submission does not need: the checks of its input and of its own steps, which it trusts, and then all
/// that no longer bears on what the entry points return or read.
void prune(ir::Program& program, std::size_t globals, std::span<const std::size_t> entry_points);

}  // namespace whowins::cpp
