// Where a feature is short for other Python, the compiler writes that Python as text rather than building its tree.
//
// In such a template, `_0`, `_1` and so on stand for the given parts. Any other name that ends in an underscore is a
// hidden variable, and any other call is of a built-in or the prelude. All that the template adds has the given place.
#pragma once

#include <string_view>
#include <vector>

#include "lang/syntax/tree.hpp"

namespace whowins::lang {

Block expand_block(Module& module, Span span, std::string_view text, const std::vector<Expr>& parts);
Expr expand(Module& module, Span span, std::string_view text, const std::vector<Expr>& parts);

/// Makes every place in the function this one.
void move_to(Function& function, Span span);

}  // namespace whowins::lang
