// The inside of a string token: its prefix, its escapes and the fields of an f-string.
#pragma once

#include <cstdint>
#include <optional>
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

/// The parts of a field of an f-string, as in `{value!r:>10}`.
struct Field {
  Span value;
  /// The letter after the `!`, or 0.
  char conversion = 0;
  std::optional<Span> specifier;
  /// The offset of the closing brace.
  std::uint32_t close = 0;
};

/// Takes apart the field with which `rest` starts.
Field field_at(const SourceFile& file, Span rest);

}  // namespace whowins::lang
