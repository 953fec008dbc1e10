#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "lang/syntax/operators.hpp"
#include "lang/syntax/parser.hpp"
#include "lang/syntax/string_literal.hpp"
#include "lang/syntax/ways_around.hpp"

namespace whowins::lang {
namespace {

// A bracket takes the parser two levels deeper, and a comprehension adds two levels to the tree.
constexpr std::size_t kDeepestExpression = 2 * kDeepestNesting;

constexpr std::array<std::string_view, 32> kKeywords{
    "and",  "as",  "assert", "async",   "await",    "break", "class", "continue", "def",    "del",   "elif",
    "else", "for", "except", "finally", "from",     "if",    "in",    "global",   "import", "is",    "lambda",
    "not",  "or",  "pass",   "raise",   "nonlocal", "try",   "while", "with",     "yield",  "return"};

bool is_keyword(std::string_view word) { return std::ranges::find(kKeywords, word) != kKeywords.end(); }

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

// Bounds the parser's own recursion.
class ExpressionParser::NestingGuard {
 public:
  explicit NestingGuard(ExpressionParser& parser) : depth_(parser.depth_) {
    if (depth_ >= kDeepestExpression) throw parser.file_.error(parser.peek().span, "this expression nests too deep");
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
  if (text == "/" || text == "/=") return unsupported("'/' gives a float, and floats are", "write '//' to round down");
  if (text == ":=") return unsupported("':=' is", "assign on a line of its own");
  if (text == "{") return unsupported("dicts and sets are", way_around("dict"));
  if (text == "*" || text == "**") return unsupported("unpacking with '*' is", "join lists with '+', or take a slice");
  if (text == "@") return unsupported("'@' is", "the search remembers positions by itself");
  if (is_keyword(text) && !way_around(text).empty()) return unsupported(in_quotes(text) + " is", way_around(text));

  if (at(TokenKind::indent)) return file_.error(peek().span, "this line is indented, but no block starts above it");
  return file_.error(peek().span, concat("expected ", wanted, ", found ", description_of(peek())),
                     advice_on_symbol(text));
}

Expr ExpressionParser::node(ExprKind kind, Span span, std::vector<Expr> args) const {
  Expr expr{.kind = kind, .span = span, .args = std::move(args)};
  for (const Expr& arg : expr.args) expr.height = std::max(expr.height, arg.height + 1);
  if (expr.height > kDeepestExpression) {
    throw file_.error(span, "this expression nests too deep", "split it into several statements");
  }
  return expr;
}

bool ExpressionParser::starts_expression() const {
  if (at(TokenKind::name)) return !is_keyword(peek().text) || at("not") || at("lambda");
  return at(TokenKind::number) || at(TokenKind::string) ||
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
  return tuple_of([&] { return expression(); });
}

Expr ExpressionParser::targets() {
  Expr target = tuple_of([&] { return postfix(); });
  check_target(target);
  return target;
}

void ExpressionParser::check_target(const Expr& target) const {
  if (target.is(ExprKind::tuple) || target.is(ExprKind::list)) {
    for (const Expr& part : target.args) check_target(part);
  } else if (!target.is(ExprKind::name) && !target.is(ExprKind::index) && !target.is(ExprKind::slice)) {
    throw file_.error(target.span, "only a name, an element or a slice can be assigned to or deleted");
  }
}

Expr ExpressionParser::expression() {
  const NestingGuard guard(*this);
  const Span start = peek().span;
  Expr value = disjunction();
  if (!accept("if")) return value;

  Expr condition = disjunction();
  expect("else", "to finish 'x if condition else y'");
  Expr otherwise = expression();
  return node(ExprKind::conditional, since(start),
              operands(std::move(condition), std::move(value), std::move(otherwise)));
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
  return op;
}

Expr ExpressionParser::comparison() {
  const Span start = peek().span;
  std::vector<Expr> sides = operands(binary(kLowestPrecedence));
  std::vector<Operator> comparisons;
  while (const std::optional<Operator> op = take_comparison()) {
    comparisons.push_back(*op);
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
    const std::optional<Operator> op = binary_operator(peek().text);
    if (!op || precedence(*op) < lowest_precedence) return left;

    take();
    Expr right = binary(precedence(*op) + 1);
    left = node(ExprKind::binary, since(start), operands(std::move(left), std::move(right)));
    left.op = *op;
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
      if (!expr.is(ExprKind::name)) {
        throw file_.error(since(start), "only a function's name can be called", "is a comma or an operator missing?");
      }
      expr = call(std::move(expr.text), start, {});
    } else if (at("[")) {
      expr = subscript(std::move(expr));
    } else if (accept(".")) {
      const Expr method = name();
      if (!at("(")) throw file_.error(method.span, "attributes are not supported", "a method needs its brackets");
      expr = call('.' + method.text, method.span, operands(std::move(expr)));
    } else {
      return expr;
    }
  }
}

// `args` starts with the receiver, if this is the call of a method.
Expr ExpressionParser::call(std::string name, Span start, std::vector<Expr> args) {
  expect("(");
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

    args.push_back(expression());
    if (at("for")) args.back() = comprehension(ExprKind::generator, std::move(args.back()));
    if (has_keyword) args.back().keyword = first.text;
    if (!accept(",")) break;
  }
  expect(")", "or ','");

  Expr result = node(ExprKind::named_call, since(start), std::move(args));
  result.text = std::move(name);
  return result;
}

Expr ExpressionParser::subscript(Expr sequence) {
  const Span start = sequence.span;
  expect("[");
  if (at("]")) throw unexpected("an index");

  const auto bound = [&] { return at(":") || at("]") ? node(ExprKind::absent, peek().span) : expression(); };
  std::vector<Expr> args = operands(std::move(sequence), bound());
  const bool is_slice = accept(":");
  if (is_slice) {
    args.push_back(bound());
    args.push_back(accept(":") ? bound() : node(ExprKind::absent, peek().span));
  }

  if (at(",")) throw unsupported("several indices in one bracket are", "write a[i][j]");
  expect("]");
  return node(is_slice ? ExprKind::slice : ExprKind::index, since(start), std::move(args));
}

Expr ExpressionParser::name() {
  if (!at(TokenKind::name) || is_keyword(peek().text) || at("True") || at("False")) throw unexpected("a name");
  Expr expr = node(ExprKind::name, peek().span);
  expr.text = take().text;
  return expr;
}

Expr ExpressionParser::atom() {
  if (at(TokenKind::number)) return number();
  if (at(TokenKind::string)) return strings();
  if (at("(")) return bracketed(")");
  if (at("[")) return bracketed("]");
  if (!at(TokenKind::name) || is_keyword(peek().text)) throw unexpected("an expression");
  if (!at("True") && !at("False")) return name();

  Expr truth = node(ExprKind::boolean, peek().span);
  truth.value = take().text == "True" ? 1 : 0;
  return truth;
}

// Takes a list, a tuple, a comprehension, a generator or an expression in parentheses.
Expr ExpressionParser::bracketed(std::string_view closer) {
  const bool is_list = closer == "]";
  const Span start = take().span;
  std::vector<Expr> items;
  while (!at(closer)) {
    Expr item = expression();
    const bool is_whole_content = items.empty() && (at("for") || (!is_list && at(closer)));
    if (is_whole_content) {
      if (at("for")) item = comprehension(is_list ? ExprKind::comprehension : ExprKind::generator, std::move(item));
      expect(closer);
      item.span = since(start);
      return item;
    }
    items.push_back(std::move(item));
    if (!accept(",")) break;
  }
  expect(closer, "or ','");
  return node(is_list ? ExprKind::list : ExprKind::tuple, since(start), std::move(items));
}

Expr ExpressionParser::comprehension(ExprKind kind, Expr element) {
  const Span start = element.span;
  std::vector<Expr> args;
  while (at("for")) {
    const Span clause_start = take().span;
    std::vector<Expr> parts = operands(targets());
    expect("in");
    parts.push_back(disjunction());
    while (accept("if")) parts.push_back(disjunction());
    args.push_back(node(ExprKind::clause, since(clause_start), std::move(parts)));
  }
  args.push_back(std::move(element));
  return node(kind, since(start), std::move(args));
}

Expr ExpressionParser::number() {
  Expr literal = node(ExprKind::integer, peek().span);
  literal.text = lowercase(take().text);  // Name resolution gives it its value.
  return literal;
}

// Python joins string literals that stand next to each other.
Expr ExpressionParser::strings() {
  const Span start = peek().span;
  std::vector<Expr> parts;
  bool is_formatted = false;
  while (at(TokenKind::string)) {
    const StringLiteral literal(take());
    is_formatted |= literal.is_formatted;
    add_string_parts(literal, parts);
  }
  if (is_formatted) return node(ExprKind::format, since(start), std::move(parts));

  Expr joined = node(ExprKind::string, since(start));
  for (const Expr& part : parts) joined.text += part.text;
  return joined;
}

void ExpressionParser::add_string_parts(const StringLiteral& literal, std::vector<Expr>& parts) {
  const auto add_plain_text = [&](Span span) {
    if (span.begin == span.end) return;
    parts.push_back(node(ExprKind::string, span));
    parts.back().text = literal.is_raw ? std::string(file_.text(span)) : unescape(file_, span);
  };

  const std::string_view text = file_.text().substr(0, literal.body.end);
  std::uint32_t plain_start = literal.body.begin;
  for (std::uint32_t at = plain_start; literal.is_formatted && at < text.size(); ++at) {
    if (text[at] != '{' && text[at] != '}') continue;

    const bool is_doubled = at + 1 < text.size() && text[at + 1] == text[at];
    if (is_doubled) {
      ++at;
      add_plain_text({plain_start, at});
    } else {
      add_plain_text({plain_start, at});
      const std::uint32_t close = end_of_field(file_, {at, literal.body.end});
      parts.push_back(field({at + 1, close}));
      at = close;
    }
    plain_start = at + 1;
  }
  add_plain_text({plain_start, literal.body.end});
}

Expr ExpressionParser::field(Span span) const {
  ExpressionParser inner(file_, tokenize_field(file_, span), depth_);
  Expr value = inner.expressions();
  if (inner.at(":") || inner.at("=")) throw inner.unsupported("format specifiers are", "pad with '0' * k + str(n)");
  if (!inner.at(TokenKind::end)) throw inner.unexpected("'}'");
  return value;
}

}  // namespace whowins::lang
