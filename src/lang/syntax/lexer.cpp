#include "lang/syntax/lexer.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.hpp"

namespace whowins::lang {
namespace {

// Longest first.
constexpr std::array<std::string_view, 23> kLongSymbols{"**=", "//=", "<<=", ">>=", "...", "**", "//", "<<",
                                                        ">>",  "<=",  ">=",  "==",  "!=",  "+=", "-=", "*=",
                                                        "/=",  "%=",  "&=",  "|=",  "^=",  "->", ":="};
constexpr std::string_view kShortSymbols = "+-*/%&|^~<>=()[]{},:.;@";

class Lexer {
 public:
  Lexer(const SourceFile& file, Span range, bool in_field)
      : file_(file), text_(file.text().substr(0, range.end)), at_(range.begin), in_field_(in_field) {}

  std::vector<Token> run() {
    if (!in_field_) start_line();
    while (at_ < text_.size()) step();
    if (!brackets_.empty()) {
      throw file_.error(brackets_.back().span, concat("this '", brackets_.back().text, "' is never closed"));
    }
    if (!in_field_) end_line();
    for (; indents_.size() > 1; indents_.pop_back()) add(TokenKind::dedent, 0);
    add(TokenKind::end, 0);
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  [[nodiscard]] Span ahead(std::size_t length) const { return {at_, at_ + static_cast<std::uint32_t>(length)}; }
  void skip(std::size_t length) { at_ += static_cast<std::uint32_t>(std::min(length, rest().size())); }

  void add(TokenKind kind, std::size_t length) {
    tokens_.push_back({kind, ahead(length), rest().substr(0, length)});
    skip(length);
  }

  void step() {
    const char c = text_[at_];
    if (c == ' ' || c == '\t' || c == '\f' || (c == '\n' && (in_field_ || !brackets_.empty()))) return skip(1);
    if (rest().starts_with("\\\n")) return skip(2);
    if (c == '#') return skip(rest().find('\n'));
    if (c == '\n') {
      end_line();
      skip(1);
      return start_line();
    }
    const auto word = static_cast<std::size_t>(std::ranges::find_if_not(rest(), is_name_character) - rest().begin());
    if (is_digit(c) || (c == '.' && rest().size() > 1 && is_digit(rest()[1]))) return number(word);
    if (word < rest().size() && (rest()[word] == '"' || rest()[word] == '\'') && is_prefix(rest().substr(0, word))) {
      return string(word);
    }
    word > 0 ? add(TokenKind::name, word) : symbol();
  }

  static bool is_prefix(std::string_view word) {
    const std::string lower = lowercase(word);
    return lower.empty() || lower == "f" || lower == "r" || lower == "u" || lower == "fr" || lower == "rf";
  }

  void end_line() {
    if (!tokens_.empty() && tokens_.back().kind != TokenKind::newline) add(TokenKind::newline, 0);
  }

  void start_line() {
    const std::string_view indent = rest().substr(0, rest().find_first_not_of(" \t"));
    skip(indent.size());
    const std::size_t content = rest().find_first_not_of(" \t\f");
    if (content == std::string_view::npos || rest()[content] == '\n' || rest()[content] == '#') return;
    if (indent.size() > indents_.back().size() && indent.starts_with(indents_.back())) {
      if (indents_.size() == kDeepestNesting) throw too_deep();
      indents_.push_back(indent);
      return add(TokenKind::indent, 0);
    }
    if (!indents_.back().starts_with(indent)) {
      throw file_.error(ahead(1), "this indentation mixes tabs and spaces", "indent with spaces alone");
    }
    for (; indents_.back().size() > indent.size(); indents_.pop_back()) add(TokenKind::dedent, 0);
    if (indents_.back() != indent) throw file_.error(ahead(1), "this line's indentation matches no block above it");
  }

  [[nodiscard]] Error too_deep() const {
    return file_.error(ahead(1), concat("this nests more than ", kDeepestNesting, " deep"));
  }

  void number(std::size_t length) {
    const std::string lower = lowercase(rest().substr(0, length));
    const bool has_exponent = !lower.starts_with("0x") && lower.find('e') != std::string::npos;
    if (has_exponent || rest().substr(length).starts_with('.')) {
      throw file_.error(ahead(length + (has_exponent ? 0 : 1)), "floats are not supported",
                        has_exponent ? "write a power of ten as 10**9" : "scale the numbers up to whole ones");
    }
    add(TokenKind::number, length);
  }

  void string(std::size_t prefix) {
    const std::string triple(3, rest()[prefix]);
    const std::string_view quote = rest().substr(prefix, rest().substr(prefix).starts_with(triple) ? 3 : 1);
    for (std::size_t at = prefix + quote.size(); at < rest().size(); at += rest()[at] == '\\' ? 2U : 1U) {
      if (rest().substr(at).starts_with(quote)) return add(TokenKind::string, at + quote.size());
      if (rest()[at] == '\n' && quote.size() == 1) break;
    }
    throw file_.error(ahead(prefix + quote.size()), "this string is never closed", concat("end it with ", quote));
  }

  void symbol() {
    for (const std::string_view symbol : kLongSymbols) {
      if (rest().starts_with(symbol)) return add(TokenKind::symbol, symbol.size());
    }
    const char c = text_[at_];
    if (kShortSymbols.find(c) == std::string_view::npos) throw stray_character();
    if (c == '(' || c == '[' || c == '{') {
      if (brackets_.size() == kDeepestNesting) throw too_deep();
      brackets_.push_back({TokenKind::symbol, ahead(1), rest().substr(0, 1)});
    } else if (c == ')' || c == ']' || c == '}') {
      close_bracket(c);
    }
    add(TokenKind::symbol, 1);
  }

  void close_bracket(char closer) {
    if (brackets_.empty()) throw file_.error(ahead(1), concat("this '", closer, "' closes no bracket"));
    const Token& opener = brackets_.back();
    if (opener.text != (closer == ')' ? "(" : closer == ']' ? "[" : "{")) {
      throw file_.error(ahead(1), concat("this '", closer, "' does not match the '", opener.text, "' on line ",
                                         file_.locate(opener.span).line));
    }
    brackets_.pop_back();
  }

  [[nodiscard]] Error stray_character() const {
    const std::string_view character = rest().substr(0, utf8_length(rest()));
    const std::string_view advice = character == "!"        ? "write 'not'"
                                    : character == "?"      ? "write 'x if condition else y'"
                                    : character == "\u00A0" ? "this is a no-break space: replace it with a plain one"
                                    : character.size() > 1  ? "outside strings and comments, use ASCII"
                                                            : "";
    return file_.error(ahead(character.size()), concat("unexpected character ", in_quotes(character)), advice);
  }

  const SourceFile& file_;
  std::string_view text_;
  std::uint32_t at_;
  bool in_field_;
  std::vector<Token> tokens_;
  std::vector<Token> brackets_;
  std::vector<std::string_view> indents_{""};
};

// Reads the digits of an escape such as `\x41`, and returns how many there were.
std::size_t read_code(std::string_view digits, int base, std::uint32_t& code) {
  return static_cast<std::size_t>(std::from_chars(digits.data(), digits.data() + digits.size(), code, base).ptr -
                                  digits.data());
}

}  // namespace

std::vector<Token> tokenize(const SourceFile& file) {
  return Lexer(file, {0, static_cast<std::uint32_t>(file.text().size())}, false).run();
}

std::vector<Token> tokenize_field(const SourceFile& file, Span field) { return Lexer(file, field, true).run(); }

std::uint32_t end_of_field(const SourceFile& file, Span rest) {
  const std::string_view text = file.text().substr(0, rest.end);
  for (std::size_t at = rest.begin + 1; text[rest.begin] == '{' && at < text.size(); ++at) {
    const auto offset = static_cast<std::uint32_t>(at);
    if (text[at] == '}') return offset;
    if ((text[at] == '!' && text.substr(at, 2) != "!=") || text.substr(at, 2) == ":.") {
      throw file.error({offset, offset + 1}, "format specifiers are not supported");
    }
    if (text[at] == '"' || text[at] == '\'') at = std::min(text.find(text[at], at + 1), text.size());
  }
  throw file.error({rest.begin, rest.begin + 1}, "this brace has no partner", "double it to print it");
}

StringLiteral::StringLiteral(const Token& token) {
  const std::string prefix = lowercase(token.text.substr(0, token.text.find_first_of("'\"")));
  const bool triple = token.text.substr(prefix.size()).starts_with(std::string(3, token.text.back()));
  const std::uint32_t quote = triple ? 3 : 1;
  body = {token.span.begin + static_cast<std::uint32_t>(prefix.size()) + quote, token.span.end - quote};
  raw = prefix.find('r') != std::string::npos;
  formatted = prefix.find('f') != std::string::npos;
}

std::string unescape(const SourceFile& file, Span span, bool raw) {
  constexpr std::string_view kLetters = "\\'\"abfnrtv";
  constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
  const std::string_view text = file.text(span);
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char next = !raw && text[at] == '\\' && at + 1 < text.size() ? text[at + 1] : ' ';
    const std::size_t hex_digits = next == 'x' ? 2 : next == 'u' ? 4 : next == 'U' ? 8 : 0;
    std::uint32_t code = 0;
    if (const std::size_t simple = kLetters.find(next); simple != std::string_view::npos) {
      result += kMeanings[simple];
      ++at;
    } else if (next == '\n') {
      ++at;
    } else if (next >= '0' && next <= '7') {
      at += read_code(text.substr(at + 1, 3), 8, code);
      append_utf8(result, code);
    } else if (hex_digits > 0 || next == 'N') {
      if (next == 'N' || read_code(text.substr(at + 2, hex_digits), 16, code) != hex_digits || !is_character(code)) {
        const std::uint32_t begin = span.begin + static_cast<std::uint32_t>(at);
        throw file.error({begin, begin + 2}, "this escape names no character");
      }
      append_utf8(result, code);
      at += 1 + hex_digits;
    } else {
      result += text[at];
    }
  }
  return result;
}

}  // namespace whowins::lang
