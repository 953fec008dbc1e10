#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "lang/syntax/operators.hpp"
#include "lang/syntax/parser.hpp"
#include "lang/syntax/ways_around.hpp"

namespace whowins::lang {
namespace {

// A bracket takes the parser two levels deeper, and a comprehension adds two levels to the tree.
constexpr std::size_t kDeepestExpression = 2 * kDeepestNesting;

constexpr std::array<std::string_view, 32> kKeywords{
    "and",  "as",  "assert", "async",   "await",    "break", "class", "continue", "def",    "del",   "elif",
    "else", "for", "except", "finally", "from",     "if",    "in",    "global",   "import", "is",    "lambda",
    "not",  "or",  "pass",   "raise",   "nonlocal", "try",   "while", "with",     "yield",  "return"};

constexpr std::string_view kNoDivision = "'/' gives a float, and floats are not supported";
constexpr std::string_view kRoundDown = "a // b rounds down, and -(-a // b) rounds up";

// People who are used to C write these where Python has something else.
std::string_view advice_on_symbol(std::string_view text) {
  if (text == "=") return "compare with '=='";
  if (text == "&") return "write 'and' for '&&'";
  return text == "|" ? "write 'or' for '||'" : "";
}

std::string description_of(const Token& token) {
  if (token.kind == TokenKind::newline) return "the end of the line";
  return token.text.empty() ? "nothing" : in_quotes(token.text);
}

}  // namespace

bool is_keyword(std::string_view word) { return std::ranges::find(kKeywords, word) != kKeywords.end(); }

std::string hidden_name(std::string_view stem) { return concat(stem, '\''); }

Expr name_at(Span span, std::string name) { return {.kind = ExprKind::name, .span = span, .text = std::move(name)}; }

Expr library_call(std::string_view name, Span span, std::vector<Expr> args) {
  Expr call = call_of(name_at(span, std::string(name)), span, std::move(args));
  call.is_library = true;
  return call;
}

Expr call_of(Expr callee, Span span, std::vector<Expr> args) {
  Expr call{.kind = ExprKind::named_call, .span = span};
  if (callee.is(ExprKind::name)) {
    call.text = std::move(callee.text);
  } else if (callee.is(ExprKind::attribute)) {
    call.text = std::move(callee.text);
    args.insert(args.begin(), std::move(callee.operand()));
  } else {
    call.kind = ExprKind::value_call;
    args.insert(args.begin(), std::move(callee));
  }

  for (const Expr& arg : args) call.height = std::max(call.height, arg.height + 1);
  call.args = std::move(args);
  return call;
}

// Bounds the parser's own recursion.
class ExpressionParser::NestingGuard {
 public:
  explicit NestingGuard(ExpressionParser& parser) : depth_(parser.depth_) {
    if (depth_ >= kDeepestExpression) throw parser.too_deep(parser.peek().span);
    ++depth_;
  }
  NestingGuard(const NestingGuard&) = delete;
  NestingGuard& operator=(const NestingGuard&) = delete;
  ~NestingGuard() { --depth_; }

 private:
  std::size_t& depth_;
};

const Token& ExpressionParser::peek(std::size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

const Token& ExpressionParser::take() {
  const Token& token = peek();
  next_ = std::min(next_ + 1, tokens_.size());
  return token;
}

bool ExpressionParser::accept(std::string_view text) {
  const bool found = at(text);
  if (found) take();
  return found;
}

void ExpressionParser::expect(std::string_view text, std::string_view purpose) {
  if (!accept(text)) throw unexpected(concat('\'', text, '\'', purpose.empty() ? "" : " ", purpose));
}

Error ExpressionParser::unsupported(std::string_view what, std::string_view advice) const {
  return file_.error(peek().span, concat(what, " not supported"), advice);
}

Error ExpressionParser::unexpected(std::string_view wanted) const {
  // Where the token belongs to a part of Python that rule files lack, the error says how to do without.
  const std::string_view text = peek().text;
  if (text == "/=") return file_.error(peek().span, kNoDivision, kRoundDown);
  if (text == "**") return unsupported("'**' before arguments is", "name each argument");
  if (text == "yield") return unsupported("'yield' inside an expression is", "write it as a statement of its own");
  if (is_keyword(text) && !way_around(text).empty()) return unsupported(in_quotes(text) + " is", way_around(text));

  if (at(TokenKind::indent)) return file_.error(peek().span, "this line is indented, but no block starts above it");
  return file_.error(peek().span, concat("expected ", wanted, ", found ", description_of(peek())),
                     advice_on_symbol(text));
}

Expr ExpressionParser::refused(Span span, std::string_view cause, std::string_view advice) {
  errors_.add(file_.error(span, cause, advice));
  return node(ExprKind::error, span);
}

Expr ExpressionParser::node(ExprKind kind, Span span, std::vector<Expr> args) const {
  Expr expr{.kind = kind, .span = span, .args = std::move(args)};
  for (const Expr& arg : expr.args) expr.height = std::max(expr.height, arg.height + 1);
  if (expr.height > kDeepestExpression) throw too_deep(span);
  return expr;
}

Error ExpressionParser::too_deep(Span span) const {
  return file_.error(span, "this expression nests too deep", "split it into several statements");
}

bool ExpressionParser::starts_expression() const {
  if (at(TokenKind::name)) return !is_keyword(peek().text) || at("not") || at("lambda");
  return at(TokenKind::number) || at(TokenKind::string) || at("...") ||
         (peek().text.size() == 1 && std::string_view("([{-+~*").find(peek().text) != std::string_view::npos);
}

template <class Element>
Expr ExpressionParser::tuple_of(const Element& element) {
  const Span start = peek().span;
  Expr first = element();
  if (!at(",")) return first;

  std::vector<Expr> items = operands(std::move(first));
  while (accept(",") && starts_expression()) items.push_back(element());
  return node(ExprKind::tuple, since(start), std::move(items));
}

Expr ExpressionParser::expressions() {
  return tuple_of([&] { return element(); });
}

Expr ExpressionParser::targets() {
  Expr target = tuple_of([&] { return at("*") ? element() : postfix(); });
  check_target(target);
  return target;
}

void ExpressionParser::check_target(const Expr& target) const {
  if (target.is_display()) {
    if (std::ranges::count(target.args, ExprKind::starred, &Expr::kind) > 1) {
      throw file_.error(target.span, "only one of these targets can have a '*'");
    }
    for (const Expr& part : target.args) check_target(part.is(ExprKind::starred) ? part.operand() : part);
  } else if (!target.is(ExprKind::name) && !target.is(ExprKind::index) && !target.is(ExprKind::slice)) {
    throw file_.error(target.span, "only a name, an element or a slice can be assigned to or deleted");
  }
}

// Takes one of the items of a display.
Expr ExpressionParser::element() {
  const Span start = peek().span;
  if (!accept("*")) return named_expression();

  std::vector<Expr> operand = operands(binary(kLowestPrecedence));
  return node(ExprKind::starred, since(start), std::move(operand));
}

Expr ExpressionParser::named_expression() {
  if (!at(TokenKind::name) || peek(1).text != ":=") return expression();

  std::vector<Expr> parts = operands(name());
  const Span start = parts.front().span;
  expect(":=");
  parts.push_back(expression());
  return node(ExprKind::assignment, since(start), std::move(parts));
}

Expr ExpressionParser::expression() {
  const NestingGuard guard(*this);
  if (at("lambda")) return lambda();
  const Span start = peek().span;
  Expr value = disjunction();
  if (!accept("if")) return value;

  Expr condition = disjunction();
  expect("else", "to finish 'x if condition else y'");
  Expr otherwise = expression();
  return node(ExprKind::conditional, since(start),
              operands(std::move(condition), std::move(value), std::move(otherwise)));
}

Expr ExpressionParser::lambda() {
  const Span start = take().span;
  Function function{.name = "lambda", .span = start, .signature = parameters(":"), .is_lambda = true};
  Expr value = expression();

  // Passes over the tree go into a lambda from where it stands, so its height adds to that of what is around it.
  Expr definition = node(ExprKind::definition, since(start));
  definition.height = value.height + 1;
  definition.callee = module_.functions.size();
  function.body.push_back({StmtKind::return_value, value.span, operands(std::move(value))});
  module_.functions.push_back(std::move(function));
  return definition;
}

std::vector<Parameter> ExpressionParser::parameters(std::string_view closer) {
  std::vector<Parameter> all;
  for (bool is_after_star = false; !at(closer);) {
    if (at("**")) throw unsupported("**kwargs is", "name each parameter, or pass a dict");
    const bool has_star = accept("*");
    const bool is_only_a_mark = accept("/") || (has_star && at(","));
    if (!is_only_a_mark) {
      const Expr title = name();
      Parameter& parameter = all.emplace_back(Parameter{title.text, title.span, {}, is_after_star, has_star});
      if (closer != ":" && accept(":")) parameter.annotation = annotation();
      if (!has_star && accept("=")) parameter.fallback = expression();
    }
    is_after_star |= has_star;
    if (!accept(",")) break;
  }
  expect(closer, "or ','");
  return all;
}

std::string ExpressionParser::annotation() {
  std::string text;
  for (int depth = 0; !at(TokenKind::newline) && !at(TokenKind::end); text += take().text) {
    if (depth == 0 && (at(",") || at(")") || at("=") || at(":") || at(";"))) break;
    if (at("(") || at("[")) ++depth;
    if (at(")") || at("]")) --depth;
  }
  return text;
}

Expr ExpressionParser::disjunction() {
  const Span start = peek().span;
  Expr left = conjunction();
  while (accept("or")) {
    Expr right = conjunction();
    left = node(ExprKind::logical_or, since(start), operands(std::move(left), std::move(right)));
  }
  return left;
}

Expr ExpressionParser::conjunction() {
  const Span start = peek().span;
  Expr left = negation();
  while (accept("and")) {
    Expr right = negation();
    left = node(ExprKind::logical_and, since(start), operands(std::move(left), std::move(right)));
  }
  return left;
}

Expr ExpressionParser::negation() {
  const Span start = peek().span;
  if (!accept("not")) return comparison();

  const NestingGuard guard(*this);
  Expr operand = negation();
  return node(ExprKind::logical_not, since(start), operands(std::move(operand)));
}

std::optional<Operator> ExpressionParser::take_comparison() {
  if (at("not") && peek(1).text == "in") {
    take();
    take();
    return Operator::not_in;
  }
  const std::optional<Operator> op = comparison_operator(peek().text);
  if (op) take();
  return op == Operator::is && accept("not") ? Operator::is_not : op;
}

Expr ExpressionParser::comparison() {
  const Span start = peek().span;
  std::vector<Expr> sides = operands(binary(kLowestPrecedence));
  std::vector<Comparison> comparisons;
  while (const std::optional<Operator> op = take_comparison()) {
    comparisons.push_back({*op});
    sides.push_back(binary(kLowestPrecedence));
  }
  if (comparisons.empty()) return std::move(sides[0]);

  Expr chain = node(ExprKind::compare, since(start), std::move(sides));
  chain.comparisons = std::move(comparisons);
  return chain;
}

Expr ExpressionParser::binary(int lowest_precedence) {
  const Span start = peek().span;
  Expr left = unary();
  for (;;) {
    const std::optional<Operator> op = at("/") ? Operator::floor_divide : binary_operator(peek().text);
    if (!op || precedence(*op) < lowest_precedence) return left;

    const Token& sign = take();
    Expr right = binary(precedence(*op) + 1);
    left = node(ExprKind::binary, since(start), operands(std::move(left), std::move(right)));
    left.op = *op;
    if (sign.text == "/") left = refused(sign.span, kNoDivision, kRoundDown);
  }
}

// This takes powers too, since `-a ** -b` is `-(a ** (-b))`.
Expr ExpressionParser::unary() {
  const NestingGuard guard(*this);
  const Span start = peek().span;
  if (const std::optional<Operator> prefix = prefix_operator(peek().text)) {
    take();
    std::vector<Expr> operand = operands(unary());
    Expr result = node(ExprKind::unary, since(start), std::move(operand));
    result.op = *prefix;
    return result;
  }

  std::vector<Expr> args = operands(postfix());
  if (!accept("**")) return std::move(args[0]);
  args.push_back(unary());
  Expr result = node(ExprKind::binary, since(start), std::move(args));
  result.op = Operator::power;
  return result;
}

Expr ExpressionParser::postfix() {
  const Span start = peek().span;
  Expr expr = atom();
  for (;;) {
    if (at("(")) {
      // The call of a method starts at its name, which is what an error should point to.
      const Span call_start = expr.is(ExprKind::attribute) ? expr.span : start;
      expr = call(std::move(expr), call_start);
    } else if (at("[")) {
      expr = subscript(std::move(expr));
    } else if (accept(".")) {
      const Expr member = name();
      expr = node(ExprKind::attribute, member.span, operands(std::move(expr)));
      expr.text = '.' + member.text;
    } else {
      return expr;
    }
  }
}

Expr ExpressionParser::call(Expr callee, Span start) {
  expect("(");
  std::vector<Expr> args;
  while (!at(")")) {
    const bool has_keyword = at(TokenKind::name) && peek(1).text == "=";
    const Token& first = peek();
    if (has_keyword) {
      take();
      expect("=");
    }
    if (!has_keyword && !args.empty() && !args.back().keyword.empty()) {
      throw file_.error(first.span, "an argument without a keyword cannot follow one with a keyword");
    }

    const bool is_starred = !has_keyword && accept("*");
    Expr arg = named_expression();
    if (is_starred) arg = node(ExprKind::starred, since(first.span), operands(std::move(arg)));
    if (at("for")) arg = comprehension(ExprKind::generator, std::move(arg));
    if (has_keyword) arg.keyword = first.text;
    args.push_back(std::move(arg));
    if (!accept(",")) break;
  }
  expect(")", "or ','");

  Expr result = call_of(std::move(callee), since(start), std::move(args));
  if (result.height > kDeepestExpression) throw too_deep(result.span);
  return result;
}

Expr ExpressionParser::subscript(Expr sequence) {
  const Span start = sequence.span;
  expect("[");
  if (at("]")) throw unexpected("an index");

  const auto bound = [&] { return at(":") || at("]") ? node(ExprKind::absent, peek().span) : expressions(); };
  std::vector<Expr> args = operands(std::move(sequence), bound());
  const bool is_slice = accept(":");
  if (is_slice) {
    args.push_back(bound());
    args.push_back(accept(":") ? bound() : node(ExprKind::absent, peek().span));
  }

  expect("]");
  return node(is_slice ? ExprKind::slice : ExprKind::index, since(start), std::move(args));
}

Expr ExpressionParser::name() {
  const bool is_literal = at("True") || at("False") || at("None");
  if (!at(TokenKind::name) || is_keyword(peek().text) || is_literal) throw unexpected("a name");
  const Token& token = take();
  return name_at(token.span, std::string(token.text));
}

}  // namespace whowins::lang
