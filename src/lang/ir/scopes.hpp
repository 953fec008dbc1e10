#pragma once

#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// Gives each local that is used the smallest scope that holds it, by setting `declares` or adding a `Declare`. A back
/// end calls it once, after any changes of its own. It takes time in proportion to the mentions times their depth.
void declare_locals(Function& function);

}  // namespace whowins::ir
