// A recursive-descent parser. Each method that returns a tree is named after the part of the grammar that it takes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lang/syntax/lexer.hpp"
#include "lang/syntax/tree.hpp"

namespace whowins::lang {

struct StringLiteral;

/// Throws an `Error` at the first fault.
Module parse(const SourceFile& file);

/// A place among tokens, and the grammar of expressions. The grammar of statements builds on it.
class ExpressionParser {
 public:
  /// `depth` is how deep the parser of an f-string already is, when it starts one for a field.
  ExpressionParser(const SourceFile& file, std::vector<Token> tokens, std::size_t depth = 0)
      : file_(file), tokens_(std::move(tokens)), depth_(depth) {}

  Expr expression();
  /// Takes one expression, or several with commas as a tuple.
  Expr expressions();
  /// Takes what stands between `for` and `in`.
  Expr targets();
  /// Throws unless the expression can be assigned to.
  void check_target(const Expr& target) const;
  Expr name();

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool at(std::string_view text) const { return peek().text == text; }
  [[nodiscard]] bool at(TokenKind kind) const { return peek().kind == kind; }
  const Token& take();
  /// Takes the next token if it has this text.
  bool accept(std::string_view text);
  /// Takes the next token, and throws unless it has this text.
  void expect(std::string_view text, std::string_view purpose = {});

  /// Returns the span from `first` to the last token taken.
  [[nodiscard]] Span since(Span first) const { return {first.begin, tokens_[next_ - 1].span.end}; }
  [[nodiscard]] Expr node(ExprKind kind, Span span, std::vector<Expr> args = {}) const;

  /// These make errors about the next token. `what` ends in its verb, as in "lambdas are".
  [[nodiscard]] Error unexpected(std::string_view wanted) const;
  [[nodiscard]] Error unsupported(std::string_view what, std::string_view advice) const;
  [[nodiscard]] const SourceFile& file() const { return file_; }

 private:
  class NestingGuard;

  template <class Element>
  Expr tuple_of(const Element& element);
  [[nodiscard]] bool starts_expression() const;

  // These go from the loosest binding to the tightest.
  Expr disjunction();
  Expr conjunction();
  Expr negation();
  Expr comparison();
  std::optional<Operator> take_comparison();
  Expr binary(int lowest_precedence);
  Expr unary();
  Expr postfix();
  Expr call(std::string name, Span start, std::vector<Expr> args);
  Expr subscript(Expr sequence);
  Expr atom();
  Expr bracketed(std::string_view closer);
  Expr comprehension(ExprKind kind, Expr element);
  Expr number();
  Expr strings();
  void add_string_parts(const StringLiteral& literal, std::vector<Expr>& parts);
  [[nodiscard]] Expr field(Span span) const;

  const SourceFile& file_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::size_t depth_;
};

/// Makes a vector of expressions that are moved in, as a braced list would not do.
template <class... Exprs>
std::vector<Expr> operands(Exprs&&... exprs) {
  std::vector<Expr> all;
  (all.push_back(std::forward<Exprs>(exprs)), ...);
  return all;
}

}  // namespace whowins::lang
