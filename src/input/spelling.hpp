// The ways in which people write a whole number.
#pragma once

#include <string_view>

#include "base/integers.hpp"

namespace whowins::input {

enum class Spelling { whole, fraction, too_large, thousands, no_number };

struct Spelled {
  Spelling spelling = Spelling::no_number;
  Int value = 0;
};

/// Reads `5`, `+5`, `-5`, the typographic minus signs, `007`, `5.0`, `1e9`, `2.5E+09` and `10^9`, all exactly.
Spelled read_spelling(std::string_view token);

/// Returns the length of the number such as `12,500,000` that starts `text`, with `separator` in the place of the
/// commas. It is 0 where the digits are not in groups of three, as in `12,500,7`, and for more groups than an `Int` can
/// have.
std::size_t grouped_number_length(std::string_view text, std::string_view separator);

}  // namespace whowins::input
