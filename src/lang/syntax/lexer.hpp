#pragma once

#include <string>
#include <vector>

#include "lang/syntax/source_file.hpp"

namespace whowins::lang {

/// The most that blocks, brackets or expressions may nest.
inline constexpr std::size_t kDeepestNesting = 200;

enum class TokenKind { name, number, string, symbol, newline, indent, dedent, end };

struct Token {
  TokenKind kind = TokenKind::end;
  Span span;
  std::string_view text;
};

/// The tokens of the whole file, with Python's indentation.
std::vector<Token> tokenize(const SourceFile& file);

/// The tokens of an expression inside an f-string.
std::vector<Token> tokenize_field(const SourceFile& file, Span field);

/// The offset of the brace that closes the field of an f-string with which `rest` starts.
std::uint32_t end_of_field(const SourceFile& file, Span rest);

/// A string token taken apart.
struct StringLiteral {
  Span body;
  bool raw = false;
  bool formatted = false;

  explicit StringLiteral(const Token& token);
};

/// The text that a stretch of a string literal stands for.
std::string unescape(const SourceFile& file, Span span, bool raw);

}  // namespace whowins::lang
