#pragma once

#include "lang/syntax/tree.hpp"

namespace whowins::lang {

/// Gives integer literals their values, and replaces arithmetic on them with its result. It works in 128 bits, so that
/// `2**63 - 1` is a valid way to write a number.
void fold_constants(const SourceFile& file, Expr& expr);

}  // namespace whowins::lang
