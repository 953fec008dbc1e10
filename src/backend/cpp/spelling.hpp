// C++ as text: names, literals, brackets and indentation.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/integers.hpp"

namespace whowins::emit {

/// How tightly an expression binds, loosest first.
enum class Level : std::uint8_t { choice, either, both, bits, comparison, shift, sum, product, prefix, atom };

struct Code {
  std::string text;
  Level level = Level::atom;
  bool narrow = false;  // a number whose C++ type may be int or bool

  /// The text, in brackets if it binds less tightly than `least`.
  [[nodiscard]] std::string at(Level least) const { return level < least ? '(' + text + ')' : text; }
};

/// A user's name, changed if C++, its library or a helper has a claim on it.
std::string safe_name(std::string_view name, bool is_function);
std::string literal(std::string_view text, char quote = '"');
Code number(Int value);
/// Indents lines by the braces that end and start them.
std::string indented(std::string_view lines);

}  // namespace whowins::emit
