#pragma once

#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// Gives a copy of the function in which all that chooses, rejects or changes the game is a statement of its own.
/// Helpers that do so are copied in too, unless they recurse, yield, are called as values or are too long.
Function with_play_inlined(const Program& program, std::size_t function, const lang::SourceFile& file);

}  // namespace whowins::ir
