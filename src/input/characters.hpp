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

enum class Role { data, space, line_end, comma, semicolon, quote, open, close, comment, control_z, binary, end };

struct Character {
  Role role = Role::end;
  std::size_t bytes = 0;
  /// A no-break or narrow space, which is what stands between the groups of digits in `1 500`.
  bool groups_digits = false;
};

inline constexpr std::size_t kLongestCharacter = 4;

/// The first character of `text`. `alphabet` is null where a number is wanted.
Character first_character(std::string_view text, const Alphabet* alphabet);

}  // namespace whowins::input
