#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "lang/syntax/parser.hpp"

namespace whowins::lang {
namespace {

// In the order of Operator.
constexpr std::array<std::string_view, 22> kSpellings{"+", "-", "*", "//", "%",  "**", "&",  "|", "^",  "<<", ">>",
                                                      "-", "+", "~", "==", "!=", "<",  "<=", ">", ">=", "in", "not in"};

constexpr std::array<std::string_view, 32> kKeywords{
    "and",  "as",  "assert", "async",   "await",    "break", "class", "continue", "def",    "del",   "elif",
    "else", "for", "except", "finally", "from",     "if",    "in",    "global",   "import", "is",    "lambda",
    "not",  "or",  "pass",   "raise",   "nonlocal", "try",   "while", "with",     "yield",  "return"};

bool is_keyword(std::string_view word) { return std::ranges::find(kKeywords, word) != kKeywords.end(); }

std::optional<Operator> operator_among(std::string_view text, Operator first, Operator last) {
  for (auto k = static_cast<std::size_t>(first); k <= static_cast<std::size_t>(last); ++k) {
    if (kSpellings.at(k) == text) return static_cast<Operator>(k);
  }
  return std::nullopt;
}

int level_of(Operator op) {
  using enum Operator;
  switch (op) {
    case bit_or: return 1;
    case bit_xor: return 2;
    case bit_and: return 3;
    case shift_left:
    case shift_right: return 4;
    case add:
    case subtract: return 5;
    default: return 6;
  }
}

}  // namespace

std::string_view spelling(Operator op) { return kSpellings.at(static_cast<std::size_t>(op)); }

std::optional<Operator> binary_operator(std::string_view text) {
  return operator_among(text, Operator::add, Operator::shift_right);
}

// Bounds the parser's own recursion.
class ExpressionParser::Nested {
 public:
  explicit Nested(ExpressionParser& parser) : depth_(parser.depth_) {
    if (depth_ >= 2 * kDeepestNesting) throw parser.file_.error(parser.peek().span, "this expression nests too deep");
    ++depth_;
  }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested() { --depth_; }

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
  const std::string_view text = peek().text;
  if (text == "/" || text == "/=") return unsupported("'/' gives a float, and floats are", "write '//' to round down");
  if (text == ":=") return unsupported("':=' is", "assign on a line of its own");
  if (text == "{") return unsupported("dicts and sets are", way_around("dict"));
  if (text == "*" || text == "**") return unsupported("unpacking with '*' is", "join lists with '+', or take a slice");
  if (text == "@") return unsupported("'@' is", "the search remembers positions by itself");
  if (is_keyword(text) && !way_around(text).empty()) return unsupported(in_quotes(text) + " is", way_around(text));
  if (at(TokenKind::indent)) return file_.error(peek().span, "this line is indented, but no block starts above it");
  const std::string found = at(TokenKind::newline) ? "the end of the line" : text.empty() ? "nothing" : in_quotes(text);
  const std::string_view advice = text == "="   ? "compare with '=='"
                                  : text == "&" ? "write 'and' for '&&'"
                                  : text == "|" ? "write 'or' for '||'"
                                                : "";
  return file_.error(peek().span, concat("expected ", wanted, ", found ", found), advice);
}

Expr ExpressionParser::node(ExprKind kind, Span span, std::vector<Expr> args) const {
  Expr expr{.kind = kind, .span = span, .args = std::move(args)};
  for (const Expr& arg : expr.args) expr.height = std::max(expr.height, arg.height + 1);
  if (expr.height > 2 * kDeepestNesting) {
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
  const Nested nested(*this);
  const Span start = peek().span;
  Expr value = logic(true);
  if (!accept("if")) return value;
  Expr condition = logic(true);
  expect("else", "to finish 'x if condition else y'");
  Expr otherwise = expression();
  return node(ExprKind::conditional, since(start),
              operands(std::move(condition), std::move(value), std::move(otherwise)));
}

Expr ExpressionParser::logic(bool is_or) {
  const Span start = peek().span;
  Expr left = is_or ? logic(false) : negation();
  while (accept(is_or ? "or" : "and")) {
    Expr right = is_or ? logic(false) : negation();
    left = node(is_or ? ExprKind::logical_or : ExprKind::logical_and, since(start),
                operands(std::move(left), std::move(right)));
  }
  return left;
}

Expr ExpressionParser::negation() {
  const Span start = peek().span;
  if (!accept("not")) return comparison();
  const Nested nested(*this);
  Expr operand = negation();
  return node(ExprKind::logical_not, since(start), operands(std::move(operand)));
}

std::optional<Operator> ExpressionParser::take_comparison() {
  const bool negated = at("not") && peek(1).text == "in";
  if (negated) take();
  const std::optional<Operator> op = operator_among(peek().text, Operator::equal, Operator::in);
  if (op) take();
  return negated ? Operator::not_in : op;
}

Expr ExpressionParser::comparison() {
  const Span start = peek().span;
  std::vector<Expr> sides = operands(binary(1));
  std::vector<Operator> comparisons;
  while (const std::optional<Operator> op = take_comparison()) {
    comparisons.push_back(*op);
    sides.push_back(binary(1));
  }
  if (comparisons.empty()) return std::move(sides[0]);
  Expr chain = node(ExprKind::compare, since(start), std::move(sides));
  chain.comparisons = std::move(comparisons);
  return chain;
}

Expr ExpressionParser::binary(int lowest_level) {
  const Span start = peek().span;
  Expr left = unary();
  for (std::optional<Operator> op; (op = binary_operator(peek().text)) && level_of(*op) >= lowest_level;) {
    take();
    Expr right = binary(level_of(*op) + 1);
    left = node(ExprKind::binary, since(start), operands(std::move(left), std::move(right)));
    left.op = *op;
  }
  return left;
}

Expr ExpressionParser::unary() {
  const Nested nested(*this);
  const Span start = peek().span;
  const std::optional<Operator> prefix = operator_among(peek().text, Operator::negate, Operator::invert);
  std::vector<Expr> args;
  if (!prefix) args.push_back(postfix());
  if (!prefix && !at("**")) return std::move(args[0]);
  take();
  args.push_back(unary());
  Expr result = node(prefix ? ExprKind::unary : ExprKind::binary, since(start), std::move(args));
  result.op = prefix.value_or(Operator::power);
  return result;
}

Expr ExpressionParser::postfix() {
  const Span start = peek().span;
  Expr expr = atom();
  for (;;) {
    if (at("(")) {
      if (!expr.is(ExprKind::name))
        throw file_.error(since(start), "only a function's name can be called", "is a comma or an operator missing?");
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

Expr ExpressionParser::call(std::string name, Span start, std::vector<Expr> args) {
  take();
  while (!at(")")) {
    const bool has_keyword = at(TokenKind::name) && peek(1).text == "=";
    const Token& first = peek();
    if (has_keyword) next_ += 2;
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
  take();
  const auto bound = [&] { return at(":") || at("]") ? node(ExprKind::absent, peek().span) : expression(); };
  if (at("]")) throw unexpected("an index");
  std::vector<Expr> args = operands(std::move(sequence), bound());
  if (accept(":")) {
    args.push_back(bound());
    args.push_back(accept(":") ? bound() : node(ExprKind::absent, peek().span));
  }
  if (at(",")) throw unsupported("several indices in one bracket are", "write a[i][j]");
  expect("]");
  const ExprKind kind = args.size() == 2 ? ExprKind::index : ExprKind::slice;
  return node(kind, since(start), std::move(args));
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
  if (at("(")) return display(")");
  if (at("[")) return display("]");
  if (!at(TokenKind::name) || is_keyword(peek().text)) throw unexpected("an expression");
  if (!at("True") && !at("False")) return name();
  Expr truth = node(ExprKind::boolean, peek().span);
  truth.value = take().text == "True" ? 1 : 0;
  return truth;
}

Expr ExpressionParser::display(std::string_view closer) {
  const bool is_list = closer == "]";
  const Span start = take().span;
  std::vector<Expr> items;
  while (!at(closer)) {
    Expr item = expression();
    if (items.empty() && (at("for") || (!is_list && at(closer)))) {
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
    for (bool more = true; more; more = accept("if")) parts.push_back(logic(true));
    args.push_back(node(ExprKind::clause, since(clause_start), std::move(parts)));
  }
  args.push_back(std::move(element));
  return node(kind, since(start), std::move(args));
}

Expr ExpressionParser::number() {
  Expr literal = node(ExprKind::integer, peek().span);
  literal.text = lowercase(take().text);  // name resolution gives it its value
  return literal;
}

Expr ExpressionParser::strings() {
  const Span start = peek().span;
  std::vector<Expr> parts;
  bool formatted = false;
  while (at(TokenKind::string)) {
    const StringLiteral literal(take());
    formatted |= literal.formatted;
    format_parts(literal, parts);
  }
  if (formatted) return node(ExprKind::format, since(start), std::move(parts));
  Expr joined = node(ExprKind::string, since(start));
  for (const Expr& part : parts) joined.text += part.text;
  return joined;
}

void ExpressionParser::format_parts(const StringLiteral& literal, std::vector<Expr>& parts) {
  const std::string_view text = file_.text().substr(0, literal.body.end);
  std::uint32_t plain = literal.body.begin;
  const auto add_plain_text = [&](std::uint32_t end) {
    if (plain == end) return;
    parts.push_back(node(ExprKind::string, {plain, end}));
    parts.back().text = unescape(file_, {plain, end}, literal.raw);
  };
  for (std::uint32_t at = plain; literal.formatted && at < text.size(); ++at) {
    if (text[at] != '{' && text[at] != '}') continue;
    const bool doubled = at + 1 < text.size() && text[at + 1] == text[at];
    add_plain_text(doubled ? at + 1 : at);
    const std::uint32_t close = doubled ? at + 1 : end_of_field(file_, {at, literal.body.end});
    if (!doubled) {
      ExpressionParser field(file_, tokenize_field(file_, {at + 1, close}), depth_);
      parts.push_back(field.expressions());
      if (field.at(":") || field.at("=")) throw field.unsupported("format specifiers are", "pad with '0' * k + str(n)");
      if (!field.at(TokenKind::end)) throw field.unexpected("'}'");
    }
    at = close;
    plain = close + 1;
  }
  add_plain_text(literal.body.end);
}

}  // namespace whowins::lang
