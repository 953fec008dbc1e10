// C++ expressions as text, with what must be known to put them together.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/integers.hpp"

namespace whowins::cpp {

/// How tightly an expression binds, loosest first. The bit operations share a level, as they always get brackets.
enum class Precedence : std::uint8_t {
  conditional,
  any_of,
  all_of,
  bits,
  comparison,
  shift,
  sum,
  product,
  prefix,
  atom
};

/// The C++ type of a number.
enum class Width : std::uint8_t {
  boolean,
  narrow,  // an int or a char, which a product or a shift could overflow
  wide,    // an Int, or no number at all
};

struct Code {
  std::string text;
  Precedence precedence = Precedence::atom;
  Width width = Width::wide;

  /// The text, in brackets if it binds less tightly than `least`.
  [[nodiscard]] std::string at(Precedence least) const { return precedence < least ? '(' + text + ')' : text; }
};

/// The same number as an Int.
Code widened(const Code& number);
/// The same number, but not as a bool, of which compilers warn in arithmetic.
Code arithmetic(const Code& number);

/// The item of a tuple with this index.
std::string field_of(const std::string& tuple, std::size_t index);

Code integer_literal(Int value);
/// For a code below 128.
Code character_literal(Int code);
/// A std::string with these bytes.
std::string string_literal(std::string_view bytes);
/// A std::u32string with the characters of this UTF-8.
std::string wide_string_literal(std::string_view utf8);

}  // namespace whowins::cpp
