#pragma once

#include <span>

#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// Turns each choice into a loop over its options, around all that follows it, and each rejection into a jump to the
/// next option. The play of the function must have been inlined.
///
/// Where what follows cannot be written out, as after a choice inside a loop, it goes into one loop on `next_way`
/// instead. The choices in that loop remain, and each pass replays them with the next options.
///
/// Every way starts from the same locals and containers, also those of the `globals` that the function may change.
void unfold_choices(Program& program, Function& function, const lang::SourceFile& file,
                    std::span<const Expr> globals = {});

}  // namespace whowins::ir
