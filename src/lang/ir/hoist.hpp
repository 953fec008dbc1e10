#pragma once

#include "base/callback.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// Gives each wanted call or primitive a statement of its own, an `Assign` or an `Evaluate`, so that a pass can put
/// other statements in its place. Only what has an effect may be wanted.
void hoist(Function& function, const lang::SourceFile& file, Callback<bool(const Expr&)> is_wanted);

}  // namespace whowins::ir
