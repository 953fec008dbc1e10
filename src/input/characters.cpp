#include "input/characters.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace whowins::input {
namespace {

constexpr auto kAsciiRoles = [] {
  std::array<CharacterRole, 128> roles{};
  const auto give = [&](CharacterRole role, std::string_view characters) {
    for (const char c : characters) roles.at(static_cast<std::size_t>(c)) = role;
  };
  std::fill_n(roles.begin(), ' ', CharacterRole::binary);
  give(CharacterRole::binary, "\x7F");
  give(CharacterRole::space, " \t\v\f");
  give(CharacterRole::line_end, "\r\n");
  give(CharacterRole::comma, ",");
  give(CharacterRole::semicolon, ";");
  give(CharacterRole::quote, "\"'`");
  give(CharacterRole::open, "([{");
  give(CharacterRole::close, ")]}");
  give(CharacterRole::comment, "#");
  give(CharacterRole::control_z, "\x1A");
  return roles;
}();

// Valid UTF-8 sorts as its code points do, so ranges of characters can be compared as strings.
bool is_no_break_or_narrow_space(std::string_view character) {
  return character == "\u00A0" || (character >= "\u2004" && character <= "\u200A") || character == "\u202F" ||
         character == "\u205F";
}

CharacterRole role_beyond_ascii(std::string_view character) {
  // These spaces are too wide to stand between groups of digits.
  if ((character >= "\u2000" && character <= "\u2003") || character == "\u3000") return CharacterRole::space;
  if (character == "\u0085" || character == "\u2028" || character == "\u2029") return CharacterRole::line_end;
  // Invisible characters go with the quotes: harmless around a value, and refused between its digits.
  if ((character >= "\u2018" && character <= "\u201F") || character == "\u200B" || character == "\uFEFF") {
    return CharacterRole::quote;
  }
  return CharacterRole::data;
}

template <class Test>
std::size_t length_while(std::string_view text, const Alphabet* alphabet, const Test& is_included) {
  std::size_t length = 0;
  for (;;) {
    const Character character = first_character(text.substr(length), alphabet);
    if (character.role == CharacterRole::end || !is_included(character.role)) return length;
    length += character.bytes;
  }
}

}  // namespace

Character first_character(std::string_view text, const Alphabet* alphabet) {
  if (text.empty()) return {};
  if (const auto byte = static_cast<unsigned char>(text[0]); byte < kAsciiRoles.size()) {
    const CharacterRole role = kAsciiRoles[byte];
    if (role == CharacterRole::line_end) return {role, text.starts_with("\r\n") ? 2U : 1U};
    return {alphabet != nullptr && role != CharacterRole::space && alphabet->has(text[0]) ? CharacterRole::data : role,
            1};
  }

  const std::size_t bytes = utf8_length(text);
  if (text[0] == '\xA0') return {CharacterRole::space, 1, true};  // This is Windows-1252's no-break space.
  if (bytes == 0) return {CharacterRole::data, 1};
  if (is_no_break_or_narrow_space(text.substr(0, bytes))) return {CharacterRole::space, bytes, true};
  return {role_beyond_ascii(text.substr(0, bytes)), bytes};
}

std::size_t length_of_data(std::string_view text, const Alphabet* alphabet) {
  return length_while(text, alphabet, [](CharacterRole role) { return role == CharacterRole::data; });
}

std::size_t length_of_line(std::string_view text) {
  return length_while(text, nullptr, [](CharacterRole role) { return role != CharacterRole::line_end; });
}

std::size_t length_of_space(std::string_view text) {
  return length_while(text, nullptr, [](CharacterRole role) { return role == CharacterRole::space; });
}

}  // namespace whowins::input
