#pragma once

#include <string_view>
#include <vector>

#include "lang/syntax/source_file.hpp"

namespace whowins::lang {

/// Blocks, brackets and expressions may nest this deep, as brackets may in CPython. It bounds the recursion of every
/// pass over the tree.
inline constexpr std::size_t kDeepestNesting = 200;

enum class TokenKind { name, number, string, symbol, newline, indent, dedent, end };

struct Token {
  TokenKind kind = TokenKind::end;
  Span span;
  std::string_view text;
};

/// Splits the whole file into tokens, among them those of Python's indentation.
std::vector<Token> tokenize(const SourceFile& file);

/// Splits an expression inside an f-string, where line ends are white space.
std::vector<Token> tokenize_field(const SourceFile& file, Span field);

}  // namespace whowins::lang
