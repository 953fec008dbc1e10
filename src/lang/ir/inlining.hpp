#pragma once

#include "base/callback.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// Gives a copy of the function in which each wanted call or primitive is a statement of its own. The body of the
/// callee then takes the place of such a call, unless it recurses, yields or is too long. Only what has an effect may
/// be wanted.
Function inlined(const Program& program, Function function, const lang::SourceFile& file,
                 Callback<bool(const Expr&)> is_wanted);

/// The same for all that chooses, rejects or changes the game, which is the *play* of the function with this index.
Function with_play_inlined(const Program& program, std::size_t function, const lang::SourceFile& file);

}  // namespace whowins::ir
