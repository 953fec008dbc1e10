// The inside of a string token: its prefix, its escapes and the fields of an f-string.
#pragma once

#include <cstdint>
#include <string>

#include "lang/syntax/lexer.hpp"

namespace whowins::lang {

/// A string token taken apart.
struct StringLiteral {
  Span body;
  bool is_raw = false;
  bool is_formatted = false;

  explicit StringLiteral(const Token& token);
};

/// Returns the text that a stretch of a string literal stands for, where backslashes start escapes.
std::string unescape(const SourceFile& file, Span span);

/// Returns the offset of the brace that closes the field of an f-string with which `rest` starts.
std::uint32_t end_of_field(const SourceFile& file, Span rest);

}  // namespace whowins::lang
