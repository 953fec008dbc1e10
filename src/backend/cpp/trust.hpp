#pragma once

#include "lang/check/program.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::cpp {

/// Removes what a submission does not need: the checks of its input and of its own steps, which it trusts, and then all
/// that no longer bears on what the claim answers.
void remove_needless_work(const lang::Program& checked, ir::Program& program);

}  // namespace whowins::cpp
