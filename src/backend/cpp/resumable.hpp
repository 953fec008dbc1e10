#pragma once

#include "lang/ir/ir.hpp"

namespace whowins::cpp {

/// A generator goes on by a jump into its body, and C++ allows no jump past a declaration. So this turns each loop that
/// yields into a plain `While`, whose state is in locals.
void make_resumable(ir::Function& generator, const lang::SourceFile& file);

}  // namespace whowins::cpp
