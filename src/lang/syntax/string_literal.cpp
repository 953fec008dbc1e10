#include "lang/syntax/string_literal.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace whowins::lang {
namespace {

// The digits of an escape such as `\x41`.
struct EscapeDigits {
  std::uint32_t code = 0;
  std::size_t count = 0;
};

EscapeDigits read_escape_digits(std::string_view text, int base) {
  EscapeDigits digits;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), digits.code, base).ptr;
  digits.count = static_cast<std::size_t>(end - text.data());
  return digits;
}

// Returns 0 for a letter that starts no hexadecimal escape.
std::size_t hexadecimal_digits_after(char letter) {
  if (letter == 'x') return 2;
  if (letter == 'u') return 4;
  return letter == 'U' ? 8 : 0;
}

// Appends what the escape at the start of `rest` stands for, and returns its length.
std::size_t append_escape(std::string& result, const SourceFile& file, Span rest) {
  constexpr std::string_view kLetters = "\\'\"abfnrtv";
  constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
  constexpr std::size_t kMostOctalDigits = 3;

  const std::string_view text = file.text(rest);
  const char letter = text[1];
  if (letter == '\n') return 2;
  if (const std::size_t index = kLetters.find(letter); index != std::string_view::npos) {
    result += kMeanings[index];
    return 2;
  }
  if (letter >= '0' && letter <= '7') {
    const EscapeDigits digits = read_escape_digits(text.substr(1, kMostOctalDigits), 8);
    append_utf8(result, digits.code);
    return 1 + digits.count;
  }

  // Python keeps a backslash that starts no escape. It also has `\N{NAME}`, for which there is no table here.
  const std::size_t wanted = hexadecimal_digits_after(letter);
  if (wanted == 0 && letter != 'N') {
    result += '\\';
    return 1;
  }

  const EscapeDigits digits = read_escape_digits(text.substr(2, wanted), 16);
  if (letter == 'N' || digits.count != wanted || !is_character(digits.code)) {
    throw file.error({rest.begin, rest.begin + 2}, "this escape names no character");
  }
  append_utf8(result, digits.code);
  return 2 + wanted;
}

}  // namespace

StringLiteral::StringLiteral(const Token& token) {
  const std::string prefix = lowercase(token.text.substr(0, token.text.find_first_of("'\"")));
  const bool has_triple_quotes = token.text.substr(prefix.size()).starts_with(std::string(3, token.text.back()));
  const std::uint32_t quotes = has_triple_quotes ? 3 : 1;

  body = {token.span.begin + static_cast<std::uint32_t>(prefix.size()) + quotes, token.span.end - quotes};
  is_raw = prefix.find('r') != std::string::npos;
  is_formatted = prefix.find('f') != std::string::npos;
}

std::string unescape(const SourceFile& file, Span span) {
  std::string result;
  for (std::uint32_t at = span.begin; at < span.end;) {
    const char c = file.text()[at];
    if (c == '\\' && at + 1 < span.end) {
      at += static_cast<std::uint32_t>(append_escape(result, file, {at, span.end}));
    } else {
      result += c;
      ++at;
    }
  }
  return result;
}

Field field_at(const SourceFile& file, Span rest) {
  const std::string_view text = file.text().substr(0, rest.end);
  const bool opens_field = text[rest.begin] == '{';
  Field field{.value = {rest.begin + 1, rest.end}};
  int depth = 0;
  for (std::uint32_t at = rest.begin + 1; opens_field && at < rest.end; ++at) {
    const char c = text[at];
    const bool is_conversion = c == '!' && at + 1 < rest.end && text[at + 1] != '=';
    if (depth == 0 && (c == '}' || c == ':' || is_conversion)) field.value.end = std::min(field.value.end, at);

    if (depth == 0 && c == '}') {
      if (field.specifier) field.specifier->end = at;
      field.close = at;
      return field;
    }
    if (field.specifier) {
      depth += int{c == '{'} - int{c == '}'};
    } else if (depth == 0 && c == ':') {
      field.specifier = {at + 1, rest.end};
    } else if (depth == 0 && is_conversion) {
      field.conversion = text[++at];
    } else if (c == '"' || c == '\'') {
      at = static_cast<std::uint32_t>(std::min(text.find(c, at + 1), text.size()));
    } else {
      depth += int{c == '(' || c == '[' || c == '{'} - int{c == ')' || c == ']' || c == '}'};
    }
  }
  throw file.error({rest.begin, rest.begin + 1}, "this brace has no partner", "double it to print it");
}

}  // namespace whowins::lang
