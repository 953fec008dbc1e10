#pragma once

#include "lang/check/program.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// Lowers every function. Throws an `Error` that shows the place if loops and conditions nest too deep.
Program lower(const lang::Program& checked);

}  // namespace whowins::ir
