// These functions build messages for people, and handle the UTF-8 in them.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/integers.hpp"

namespace whowins {

/// A string, a character or an integer, on its way into a message. It refers to a string, and so must not outlive it.
class TextPart {
 public:
  // NOLINTBEGIN(*-explicit-*): the parts of a message are written as they are
  TextPart(std::string_view text) : text_(text) {}
  TextPart(const std::string& text) : text_(text) {}
  TextPart(const char* text) : text_(text) {}
  TextPart(char character) : kind_(Kind::character), number_(static_cast<unsigned char>(character)) {}
  template <std::integral Integer>
  TextPart(Integer number)
      : kind_(std::is_signed_v<Integer> ? Kind::signed_number : Kind::unsigned_number),
        number_(static_cast<UInt>(number)) {}
  // NOLINTEND(*-explicit-*)

  void append_to(std::string& text) const;

 private:
  enum class Kind : std::uint8_t { text, character, signed_number, unsigned_number };

  Kind kind_ = Kind::text;
  std::string_view text_;
  UInt number_ = 0;
};

inline void append(std::string& text, const TextPart& part) { part.append_to(text); }

std::string concat_parts(std::initializer_list<TextPart> parts);

/// Writes strings, characters and integers one after another. The work is done out of line, because hundreds of
/// messages would each compile their own copy of it.
template <class... Parts>
std::string concat(const Parts&... parts) {
  return concat_parts({parts...});
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_utf8_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(std::span<const std::string> parts, std::string_view separator);

/// Writes a list such as "a, b or c".
std::string listed(std::span<const std::string> parts, std::string_view conjunction);

/// UTF-16 uses these code points in pairs, and they are no characters.
constexpr bool is_surrogate(std::int64_t code) { return code >= 0xD800 && code <= 0xDFFF; }
/// Says whether UTF-8 can hold this code point.
constexpr bool is_character(std::int64_t code) { return code >= 0 && code <= 0x10FFFF && !is_surrogate(code); }

void append_utf8(std::string& text, char32_t code);
/// Removes the first character of valid UTF-8 and returns its code point.
char32_t take_utf8(std::string_view& text);
/// Cuts valid UTF-8 into its characters.
std::vector<std::string> characters_of(std::string_view text);

/// Returns the length of the valid UTF-8 character that starts `text`, or 0 if none does.
std::size_t utf8_length(std::string_view text);

/// Says whether a terminal would act on this character rather than show it: a control, or a change of direction or
/// line.
bool is_control_character(char32_t code);

/// Makes a user's text safe for a terminal: control characters and broken UTF-8 become `\xNN` or `\uNNNN`.
std::string printable(std::string_view text);

/// Does the same for a text that may take several lines, so its line ends and tabs stay.
std::string printable_lines(std::string_view text);

/// Puts a text of several lines on one: " / " stands for each line end, and a space for a tab.
std::string on_one_line(std::string_view text);

/// Writes the last `count` hexadecimal digits of a number, in capitals.
std::string hexadecimal(std::uint32_t number, unsigned count);

/// Makes a text `printable` and puts it in quotes, cut short if it is long.
std::string in_quotes(std::string_view text);

/// Writes a number such as "1,234,567".
std::string grouped(std::uint64_t number);

/// Writes the digits of a number that may need more than 64 bits.
std::string wide_text(Wide number);

/// Writes a count such as "1 value" or "2,000 values".
std::string counted(std::uint64_t number, std::string_view noun);

/// Writes a size such as "512 KiB" or "1.5 GiB".
std::string byte_size(std::uint64_t bytes);

/// Returns the candidate that `word` is most likely a misspelling of, or "" if none is close.
std::string closest(std::string_view word, std::span<const std::string> candidates);

/// Returns a hint with the closest candidate, or "" if none is close.
std::string did_you_mean(std::string_view word, std::span<const std::string> candidates);

}  // namespace whowins
