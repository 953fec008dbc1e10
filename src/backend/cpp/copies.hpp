#pragma once

#include "lang/check/program.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::cpp {

/// Inference copies a function for each way in which it is called. Where several copies would read alike in C++, this
/// has all their calls go to the first.
void merge_copies(const lang::Program& checked, ir::Program& program);

}  // namespace whowins::cpp
