#pragma once

#include <initializer_list>
#include <optional>

#include "lang/syntax/lexer.hpp"
#include "lang/syntax/tree.hpp"

namespace whowins::lang {

Module parse(const SourceFile& file);

/// A place among tokens, and the grammar of expressions. The grammar of statements builds on it.
class ExpressionParser {
 public:
  ExpressionParser(const SourceFile& file, std::vector<Token> tokens, std::size_t depth = 0)
      : file_(file), tokens_(std::move(tokens)), depth_(depth) {}

  Expr expression();
  /// One expression, or several with commas as a tuple.
  Expr expressions();
  /// What stands between `for` and `in`.
  Expr targets();
  void check_target(const Expr& target) const;
  Expr name();

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool at(std::string_view text) const { return peek().text == text; }
  [[nodiscard]] bool at(TokenKind kind) const { return peek().kind == kind; }
  const Token& take();
  bool accept(std::string_view text);
  void expect(std::string_view text, std::string_view purpose = {});
  /// From `first` to the last token taken.
  [[nodiscard]] Span since(Span first) const { return {first.begin, tokens_[next_ - 1].span.end}; }
  [[nodiscard]] Expr node(ExprKind kind, Span span, std::vector<Expr> args = {}) const;
  [[nodiscard]] Error unexpected(std::string_view wanted) const;
  [[nodiscard]] Error unsupported(std::string_view what, std::string_view advice) const;
  [[nodiscard]] const SourceFile& file() const { return file_; }

 private:
  class Nested;

  template <class Element>
  Expr tuple_of(const Element& element);
  [[nodiscard]] bool starts_expression() const;
  Expr logic(bool is_or);
  Expr negation();
  Expr comparison();
  std::optional<Operator> take_comparison();
  Expr binary(int lowest_level);
  Expr unary();
  Expr postfix();
  Expr call(std::string name, Span start, std::vector<Expr> args);
  Expr subscript(Expr sequence);
  Expr atom();
  Expr display(std::string_view closer);
  Expr comprehension(ExprKind kind, Expr element);
  Expr number();
  Expr strings();
  void format_parts(const StringLiteral& literal, std::vector<Expr>& parts);

  const SourceFile& file_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::size_t depth_;
};

/// The binary operator with this spelling.
std::optional<Operator> binary_operator(std::string_view text);

/// A vector of expressions that are moved in, as a braced list would not do.
template <class... Exprs>
std::vector<Expr> operands(Exprs&&... exprs) {
  std::vector<Expr> all;
  (all.push_back(std::forward<Exprs>(exprs)), ...);
  return all;
}

}  // namespace whowins::lang
