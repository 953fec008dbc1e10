// How operators are written, and how tightly they bind.
#pragma once

#include <optional>
#include <string_view>

#include "lang/syntax/tree.hpp"

namespace whowins::lang {

/// Each finds the operator of its kind that is written like this. `not in` is two tokens, and so is never found.
std::optional<Operator> binary_operator(std::string_view text);
std::optional<Operator> prefix_operator(std::string_view text);
std::optional<Operator> comparison_operator(std::string_view text);

/// This is the precedence of `|`. Only comparisons, which form chains, bind more loosely.
inline constexpr int kLowestPrecedence = 1;

/// An operator with a higher precedence binds more tightly.
int precedence(Operator op);

}  // namespace whowins::lang
