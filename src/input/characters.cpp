#include "input/characters.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace whowins::input {
namespace {

constexpr auto kAsciiRoles = [] {
  std::array<Role, 128> roles{};
  const auto give = [&](Role role, std::string_view characters) {
    for (const char c : characters) roles.at(static_cast<std::size_t>(c)) = role;
  };
  std::fill_n(roles.begin(), ' ', Role::binary);
  give(Role::binary, "\x7F");
  give(Role::space, " \t\v\f");
  give(Role::line_end, "\r\n");
  give(Role::comma, ",");
  give(Role::semicolon, ";");
  give(Role::quote, "\"'`");
  give(Role::open, "([{");
  give(Role::close, ")]}");
  give(Role::comment, "#");
  give(Role::control_z, "\x1A");
  return roles;
}();

// Valid UTF-8 sorts as its code points do, so ranges of characters can be compared as strings.
bool is_no_break_or_narrow_space(std::string_view character) {
  return character == "\u00A0" || (character >= "\u2004" && character <= "\u200A") || character == "\u202F" ||
         character == "\u205F";
}

Role role_beyond_ascii(std::string_view character) {
  if ((character >= "\u2000" && character <= "\u2003") || character == "\u3000") return Role::space;
  if (character == "\u0085" || character == "\u2028" || character == "\u2029") return Role::line_end;
  // Invisible characters go with the quotes: harmless around a value, and refused between its digits.
  if ((character >= "\u2018" && character <= "\u201F") || character == "\u200B" || character == "\uFEFF") {
    return Role::quote;
  }
  return Role::data;
}

}  // namespace

Character first_character(std::string_view text, const Alphabet* alphabet) {
  if (text.empty()) return {};
  if (const auto byte = static_cast<unsigned char>(text[0]); byte < kAsciiRoles.size()) {
    const Role role = kAsciiRoles[byte];
    if (role == Role::line_end) return {role, text.starts_with("\r\n") ? 2U : 1U};
    return {alphabet != nullptr && role != Role::space && alphabet->has(text[0]) ? Role::data : role, 1};
  }
  const std::size_t bytes = utf8_length(text);
  if (text[0] == '\xA0') return {Role::space, 1, true};  // Windows-1252's no-break space
  if (bytes == 0) return {Role::data, 1};
  if (is_no_break_or_narrow_space(text.substr(0, bytes))) return {Role::space, bytes, true};
  return {role_beyond_ascii(text.substr(0, bytes)), bytes};
}

}  // namespace whowins::input
