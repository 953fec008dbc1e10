// What a person types for a move, and how that is compared with a label.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/integers.hpp"

namespace whowins::commands {

enum class LetterCase { matters, is_ignored };

/// A label or a typed line, without its spaces, commas, colons, brackets and quotes.
class MoveWords {
 public:
  explicit MoveWords(std::string_view text);

  /// Says whether these typed words give each value of the label once. They may leave out its names, or else shorten
  /// them and have them in any order.
  [[nodiscard]] bool spell(const MoveWords& label, LetterCase letter_case) const;

  [[nodiscard]] std::vector<Int> numbers() const;
  /// Gives the numbers in the order in which another label has their names.
  [[nodiscard]] std::vector<Int> numbers_in_order_of(const MoveWords& label) const;
  /// Gives the value of a label that has only one, if it is a number.
  [[nodiscard]] std::optional<Int> sole_number() const;

 private:
  struct Word {
    std::string text;
    std::optional<Int> number;
    bool is_quoted = false;
    bool precedes_sign = false;
  };

  /// A value of a label, and the last name before it.
  struct Slot {
    std::string_view name;
    const Word* value;
  };

  static bool is_same_value(const Word& typed, const Word& wanted, LetterCase letter_case);
  static bool names(const Word& typed, std::string_view name);

  [[nodiscard]] std::vector<Slot> slots() const;
  /// Gives the word that fills each of the slots, or nothing if they do not fit.
  [[nodiscard]] std::optional<std::vector<const Word*>> fill(const std::vector<Slot>& slots) const;

  std::vector<Word> words_;
};

}  // namespace whowins::commands
