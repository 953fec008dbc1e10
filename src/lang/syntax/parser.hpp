// A recursive-descent parser. Each method that returns a tree is named after the part of the grammar that it takes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lang/syntax/error_list.hpp"
#include "lang/syntax/lexer.hpp"
#include "lang/syntax/tree.hpp"

namespace whowins::lang {

struct Field;
struct StringLiteral;

bool is_keyword(std::string_view word);

/// Makes the text the body of the function `into` of the module, to which it adds all functions that the text defines.
/// A statement that cannot be parsed is reported and left out. Throws only if the text cannot be split into tokens.
void parse(const SourceFile& file, Module& module, Function& into, ErrorList& errors);

/// Makes the call of any expression, as the parser would.
Expr call_of(Expr callee, Span span, std::vector<Expr> args);
/// Makes a call of a built-in or of the prelude, whatever the file itself means by that name.
Expr library_call(std::string_view name, Span span, std::vector<Expr> args);
Expr name_at(Span span, std::string name);
/// Makes a name that no file can write, for a variable of the compiler's own.
std::string hidden_name(std::string_view stem);

/// A place among tokens, and the grammar of expressions. The grammar of statements builds on it.
class ExpressionParser {
 public:
  /// `depth` is how deep the parser of an f-string already is, when it starts one for a field.
  ExpressionParser(const SourceFile& file, std::vector<Token> tokens, Module& module, ErrorList& errors,
                   std::size_t depth = 0)
      : file_(file), module_(module), errors_(errors), tokens_(std::move(tokens)), depth_(depth) {}

  Expr expression();
  /// Takes an expression that may be a `:=`.
  Expr named_expression();
  /// Takes one expression, or several with commas as a tuple.
  Expr expressions();
  /// Takes what stands between `for` and `in`.
  Expr targets();
  /// Throws unless the expression can be assigned to.
  void check_target(const Expr& target) const;
  Expr name();
  /// Takes the parameters of a `def` or a lambda, up to the `closer`.
  std::vector<Parameter> parameters(std::string_view closer);
  /// Types are inferred, so an annotation may be anything with balanced brackets. Returns its text.
  std::string annotation();

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool at(std::string_view text) const { return peek().text == text; }
  [[nodiscard]] bool at(TokenKind kind) const { return peek().kind == kind; }
  const Token& take();
  /// The index of the next token, with which `go_back_to` returns here.
  [[nodiscard]] std::size_t place() const { return next_; }
  void go_back_to(std::size_t place) { next_ = place; }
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
  [[nodiscard]] Module& module() const { return module_; }
  [[nodiscard]] ErrorList& errors() const { return errors_; }

 private:
  class NestingGuard;

  template <class Element>
  Expr tuple_of(const Element& element);
  [[nodiscard]] bool starts_expression() const;

  [[nodiscard]] Error too_deep(Span span) const;
  /// Reports what rule files lack, and gives an expression that stands in for it.
  Expr refused(Span span, std::string_view cause, std::string_view advice);

  // These go from the loosest binding to the tightest.
  Expr element();
  Expr lambda();
  Expr disjunction();
  Expr conjunction();
  Expr negation();
  Expr comparison();
  std::optional<Operator> take_comparison();
  Expr binary(int lowest_precedence);
  Expr unary();
  Expr postfix();
  Expr call(Expr callee, Span start);
  Expr subscript(Expr sequence);

  // parse_atoms.cpp
  Expr atom();
  Expr bracketed(std::string_view closer);
  Expr braced();
  Expr dict_entry(Expr key);
  Expr comprehension(ExprKind kind, Expr element);
  Expr number();
  Expr strings();
  void add_string_parts(const StringLiteral& literal, Span body, std::vector<Expr>& parts);
  Expr field(const StringLiteral& literal, const Field& place);

  const SourceFile& file_;
  Module& module_;
  ErrorList& errors_;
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
