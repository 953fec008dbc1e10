// What each character of an input means.
#pragma once

#include <bitset>
#include <cstddef>
#include <string_view>

namespace whowins::input {

/// The characters that the word being read may hold. They are data, whatever they would mean otherwise.
class Alphabet {
 public:
  Alphabet() = default;
  explicit Alphabet(std::string_view letters) { add(letters); }

  void add(std::string_view letters) {
    for (const char c : letters) letters_.set(static_cast<unsigned char>(c));
  }
  [[nodiscard]] bool has(char c) const { return letters_[static_cast<unsigned char>(c)]; }

 private:
  std::bitset<256> letters_;
};

enum class CharacterRole {
  data,
  space,
  line_end,
  comma,
  semicolon,
  quote,
  open,
  close,
  comment,
  control_z,
  binary,
  end
};

struct Character {
  CharacterRole role = CharacterRole::end;
  std::size_t bytes = 0;
  /// This is true of a no-break or narrow space, which is what stands between the groups of digits in `1 500`.
  bool groups_digits = false;
};

/// No character of UTF-8 has more bytes.
inline constexpr std::size_t kLongestCharacter = 4;

/// Returns the first character of `text`. `alphabet` is null where a number is wanted.
Character first_character(std::string_view text, const Alphabet* alphabet);

/// Counts the bytes of the data with which `text` starts.
std::size_t length_of_data(std::string_view text, const Alphabet* alphabet);

/// Counts the bytes before the first line end, or all if there is none.
std::size_t length_of_line(std::string_view text);

/// Counts the bytes of the white space with which `text` starts, within its line.
std::size_t length_of_space(std::string_view text);

}  // namespace whowins::input
