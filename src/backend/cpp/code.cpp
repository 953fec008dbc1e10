#include "backend/cpp/code.hpp"

#include "base/text.hpp"

namespace whowins::cpp {
namespace {

// The file stays plain ASCII, which every judge accepts. Octal escapes end by themselves, unlike hexadecimal ones.
void append_escaped(std::string& literal, unsigned char byte, char quote) {
  if (byte == '\n') {
    literal += "\\n";
  } else if (byte < ' ' || byte > '~') {
    literal += concat('\\', byte / 64, byte / 8 % 8, byte % 8);
  } else {
    // Two question marks could start a trigraph.
    const auto c = static_cast<char>(byte);
    if (c == quote || c == '\\' || (c == '?' && literal.back() == '?')) literal += '\\';
    literal += c;
  }
}

}  // namespace

Code widened(const Code& number) {
  if (number.width == Width::wide) return number;
  return {concat("Int(", number.text, ')')};
}

Code arithmetic(const Code& number) { return number.width == Width::boolean ? widened(number) : number; }

std::string field_of(const std::string& tuple, std::size_t index) { return concat("get<", index, ">(", tuple, ')'); }

Code integer_literal(Int value) {
  // No sum that fits in a rule file can overflow an int with literals this small, so they need no suffix.
  constexpr UInt kLargestPlain = 1000;
  const bool is_plain = magnitude(value) <= kLargestPlain;
  return {concat(value, is_plain ? "" : "LL"), value < 0 ? Precedence::prefix : Precedence::atom,
          is_plain ? Width::narrow : Width::wide};
}

Code character_literal(Int code) {
  std::string literal = "'";
  append_escaped(literal, static_cast<unsigned char>(code), '\'');
  return {literal + '\'', Precedence::atom, Width::narrow};
}

std::string string_literal(std::string_view bytes) {
  std::string literal = "\"";
  for (const char byte : bytes) append_escaped(literal, static_cast<unsigned char>(byte), '"');
  return literal + "\"s";
}

std::string wide_string_literal(std::string_view utf8) {
  std::string literal = "U\"";
  while (!utf8.empty()) {
    const char32_t code = take_utf8(utf8);
    if (code <= 0xFF) {
      append_escaped(literal, static_cast<unsigned char>(code), '"');
    } else {
      literal += concat("\\U", hexadecimal(code, 8));
    }
  }
  return literal + "\"s";
}

}  // namespace whowins::cpp
