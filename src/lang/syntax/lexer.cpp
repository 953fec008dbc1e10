#include "lang/syntax/lexer.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "base/text.hpp"

namespace whowins::lang {
namespace {

// The longest come first, so that the first match is the right one.
constexpr std::array<std::string_view, 23> kLongSymbols{"**=", "//=", "<<=", ">>=", "...", "**", "//", "<<",
                                                        ">>",  "<=",  ">=",  "==",  "!=",  "+=", "-=", "*=",
                                                        "/=",  "%=",  "&=",  "|=",  "^=",  "->", ":="};
constexpr std::string_view kShortSymbols = "+-*/%&|^~<>=()[]{},:.;@";

bool is_string_prefix(std::string_view word) {
  const std::string lower = lowercase(word);
  return lower.empty() || lower == "f" || lower == "r" || lower == "u" || lower == "fr" || lower == "rf";
}

std::string_view opener_of(char closer) {
  if (closer == ')') return "(";
  return closer == ']' ? "[" : "{";
}

std::string_view advice_on_stray(std::string_view character) {
  if (character == "!") return "write 'not'";
  if (character == "?") return "write 'x if condition else y'";
  if (character == "\u00A0") return "this is a no-break space: replace it with a plain one";
  return character.size() > 1 ? "outside strings and comments, use ASCII" : "";
}

class Lexer {
 public:
  // The field of an f-string has neither lines nor indentation.
  enum class Range { file, field };

  Lexer(const SourceFile& file, Span span, Range range)
      : file_(file), text_(file.text().substr(0, span.end)), at_(span.begin), range_(range) {}

  std::vector<Token> run() {
    if (range_ == Range::file) start_line();
    while (at_ < text_.size()) step();
    if (!brackets_.empty()) {
      throw file_.error(brackets_.back().span, concat("this '", brackets_.back().text, "' is never closed"));
    }

    if (range_ == Range::file) end_line();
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

  // Takes one token, or one piece of what lies between tokens.
  void step() {
    const char c = text_[at_];
    const bool continues_line = range_ == Range::field || !brackets_.empty();
    if (c == ' ' || c == '\t' || c == '\f' || (c == '\n' && continues_line)) {
      skip(1);
    } else if (rest().starts_with("\\\n")) {
      skip(2);
    } else if (c == '#') {
      skip(rest().find('\n'));
    } else if (c == '\n') {
      end_line();
      skip(1);
      start_line();
    } else {
      add_token();
    }
  }

  void add_token() {
    const std::string_view text = rest();
    const auto word = static_cast<std::size_t>(std::ranges::find_if_not(text, is_name_character) - text.begin());
    const bool quote_follows = word < text.size() && (text[word] == '"' || text[word] == '\'');
    if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) {
      add_number();
    } else if (quote_follows && is_string_prefix(text.substr(0, word))) {
      add_string(word);
    } else if (word > 0) {
      add(TokenKind::name, word);
    } else {
      add_symbol();
    }
  }

  void end_line() {
    if (!tokens_.empty() && tokens_.back().kind != TokenKind::newline) add(TokenKind::newline, 0);
  }

  // Compares the indentation with that of the open blocks. A blank line or a comment may have any.
  void start_line() {
    const std::string_view indent = rest().substr(0, rest().find_first_not_of(" \t"));
    skip(indent.size());
    const std::size_t content = rest().find_first_not_of(" \t\f");
    if (content == std::string_view::npos || rest()[content] == '\n' || rest()[content] == '#') return;

    if (indent.size() > indents_.back().size() && indent.starts_with(indents_.back())) {
      if (indents_.size() == kDeepestNesting) throw too_deep();
      indents_.push_back(indent);
      add(TokenKind::indent, 0);
      return;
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

  // A float is one token too, so that the parser can refuse it and go on.
  void add_number() {
    const std::string_view text = rest();
    const bool is_hexadecimal = lowercase(text.substr(0, 2)) == "0x";
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
      const char c = text[length];
      const bool follows_exponent = !is_hexadecimal && (text[length - 1] == 'e' || text[length - 1] == 'E');
      const bool is_sign_of_exponent = follows_exponent && (c == '-' || c == '+');
      if (!is_name_character(c) && c != '.' && !is_sign_of_exponent) break;
    }
    add(TokenKind::number, length);
  }

  // `prefix` counts the letters before the quote.
  void add_string(std::size_t prefix) {
    const std::string triple(3, rest()[prefix]);
    const std::string_view quote = rest().substr(prefix, rest().substr(prefix).starts_with(triple) ? 3 : 1);
    for (std::size_t at = prefix + quote.size(); at < rest().size(); at += rest()[at] == '\\' ? 2U : 1U) {
      if (rest().substr(at).starts_with(quote)) {
        add(TokenKind::string, at + quote.size());
        return;
      }
      if (rest()[at] == '\n' && quote.size() == 1) break;
    }
    throw file_.error(ahead(prefix + quote.size()), "this string is never closed", concat("end it with ", quote));
  }

  void add_symbol() {
    for (const std::string_view symbol : kLongSymbols) {
      if (rest().starts_with(symbol)) {
        add(TokenKind::symbol, symbol.size());
        return;
      }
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
    if (opener.text != opener_of(closer)) {
      throw file_.error(ahead(1), concat("this '", closer, "' does not match the '", opener.text, "' on line ",
                                         file_.locate(opener.span).line));
    }
    brackets_.pop_back();
  }

  [[nodiscard]] Error stray_character() const {
    const std::string_view character = rest().substr(0, utf8_length(rest()));
    return file_.error(ahead(character.size()), concat("unexpected character ", in_quotes(character)),
                       advice_on_stray(character));
  }

  const SourceFile& file_;
  std::string_view text_;
  std::uint32_t at_;
  Range range_;
  std::vector<Token> tokens_;

  // These are the brackets that are open, and the indentation of each open block.
  std::vector<Token> brackets_;
  std::vector<std::string_view> indents_{""};
};

}  // namespace

std::vector<Token> tokenize(const SourceFile& file) {
  return Lexer(file, {0, static_cast<std::uint32_t>(file.text().size())}, Lexer::Range::file).run();
}

std::vector<Token> tokenize_field(const SourceFile& file, Span field) {
  return Lexer(file, field, Lexer::Range::field).run();
}

}  // namespace whowins::lang
