// Parses literals and all that stands in brackets. Sets, dicts and format specifiers become calls of built-ins.
#include "base/text.hpp"
#include "lang/syntax/operators.hpp"
#include "lang/syntax/parser.hpp"
#include "lang/syntax/string_literal.hpp"

namespace whowins::lang {

Expr ExpressionParser::atom() {
  if (at(TokenKind::number)) return number();
  if (at(TokenKind::string)) return strings();
  if (at("(")) return bracketed(")");
  if (at("[")) return bracketed("]");
  if (at("{")) return braced();
  if (at("None")) return node(ExprKind::none, take().span);
  // It can only be part of a type, as in `Row = tuple[int, ...]`, and name resolution drops those.
  if (at("...")) return name_at(take().span, "...");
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
    Expr item = element();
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

// Takes a set or a dict, and gives the call that makes it from a list or a generator of its members or pairs.
Expr ExpressionParser::braced() {
  const Span start = take().span;
  std::vector<Expr> items;
  bool is_dict = true;
  while (!at("}")) {
    const Span item_start = peek().span;
    if (is_dict && accept("**")) {
      Expr pairs = library_call(".items", item_start, operands(binary(kLowestPrecedence)));
      items.push_back(node(ExprKind::starred, since(item_start), operands(std::move(pairs))));
    } else {
      Expr item = element();
      if (items.empty()) is_dict = at(":");
      items.push_back(is_dict ? dict_entry(std::move(item)) : std::move(item));
    }
    if (!accept(",")) break;
  }

  const bool has_clauses = items.size() == 1 && at("for");
  Expr content = has_clauses ? comprehension(ExprKind::generator, std::move(items.front()))
                             : node(ExprKind::list, since(start), std::move(items));
  expect("}", "or ','");
  content.span = since(start);
  return library_call(is_dict ? "dict" : "set", since(start), operands(std::move(content)));
}

Expr ExpressionParser::dict_entry(Expr key) {
  const Span start = key.span;
  expect(":", "after a key");
  Expr value = expression();
  return node(ExprKind::tuple, since(start), operands(std::move(key), std::move(value)));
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

  const bool has_exponent = !literal.text.starts_with("0x") && literal.text.find('e') != std::string::npos;
  if (!has_exponent && literal.text.find('.') == std::string::npos) return literal;
  return refused(literal.span, "floats are not supported",
                 has_exponent ? "write a power of ten as 10**9"
                              : "scale the numbers up to whole ones; isqrt(n) is a square root rounded down");
}

// Python joins string literals that stand next to each other.
Expr ExpressionParser::strings() {
  const Span start = peek().span;
  std::vector<Expr> parts;
  bool is_formatted = false;
  while (at(TokenKind::string)) {
    const StringLiteral literal(take());
    is_formatted |= literal.is_formatted;
    add_string_parts(literal, literal.body, parts);
  }
  if (is_formatted) return node(ExprKind::format, since(start), std::move(parts));

  Expr joined = node(ExprKind::string, since(start));
  for (const Expr& part : parts) joined.text += part.text;
  return joined;
}

// `body` is that of the literal, or a format specifier inside it.
void ExpressionParser::add_string_parts(const StringLiteral& literal, Span body, std::vector<Expr>& parts) {
  const auto add_plain_text = [&](Span span) {
    if (span.begin == span.end) return;
    parts.push_back(node(ExprKind::string, span));
    parts.back().text = literal.is_raw ? std::string(file_.text(span)) : unescape(file_, span);
  };

  const std::string_view text = file_.text().substr(0, body.end);
  std::uint32_t plain_start = body.begin;
  for (std::uint32_t at = plain_start; literal.is_formatted && at < text.size(); ++at) {
    if (text[at] != '{' && text[at] != '}') continue;

    const bool is_doubled = at + 1 < text.size() && text[at + 1] == text[at];
    if (is_doubled) {
      ++at;
      add_plain_text({plain_start, at});
    } else {
      add_plain_text({plain_start, at});
      const Field place = field_at(file_, {at, body.end});
      parts.push_back(field(literal, place));
      at = place.close;
    }
    plain_start = at + 1;
  }
  add_plain_text({plain_start, body.end});
}

Expr ExpressionParser::field(const StringLiteral& literal, const Field& place) {
  if (depth_ >= 2 * kDeepestNesting) throw too_deep(place.value);
  ExpressionParser inner(file_, tokenize_field(file_, place.value), module_, errors_, depth_ + 1);
  Expr value = inner.expressions();
  if (inner.at("=")) throw inner.unsupported("'=' in an f-string is", "write the name in the text before it");
  if (!inner.at(TokenKind::end)) throw inner.unexpected("'}'");

  const Span span{place.value.begin, place.close};
  if (place.conversion != 0) {
    if (place.conversion != 'r' && place.conversion != 's') throw file_.error(span, "a conversion is '!r' or '!s'");
    value = library_call(place.conversion == 'r' ? "repr" : "str", span, operands(std::move(value)));
  }
  if (!place.specifier) return value;

  std::vector<Expr> specifier;
  inner.add_string_parts(literal, *place.specifier, specifier);
  return library_call("format", span, operands(std::move(value), node(ExprKind::format, span, std::move(specifier))));
}

}  // namespace whowins::lang
