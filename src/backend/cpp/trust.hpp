#pragma once

#include <span>

#include "lang/check/program.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::cpp {

/// Removes the checks of the input and of the program's own steps, which a submission trusts.
void drop_checks(ir::Program& program);

/// Removes all that does not bear on what the entry points give. Their choices must have been unfolded.
void remove_needless_work(const lang::Program& checked, ir::Program& program, std::span<const std::size_t> entry_points,
                          bool searches);

}  // namespace whowins::cpp
