// The rules for the gaps between numbers, which `BlockScanner` applies to one block after another.
#pragma once

#include <utility>

#include "base/integers.hpp"
#include "input/kernels/separators.hpp"

namespace whowins::input {

/// The kinds of bytes in a block, with a bit for each byte.
struct ByteKinds {
  UInt digit = 0;
  UInt comma = 0;
  UInt blank = 0;  // These are spaces and tabs.
  UInt line_end = 0;
};

/// A judge's file may have any white space between its numbers, so these rules compile to nothing.
struct PlainGaps {
  static UInt commas_in(const auto& /*block*/) { return 0; }
  static bool accept(const auto& /*block*/, const ByteKinds& /*kinds*/) { return true; }
};

/// Holds the gaps of a pasted list to its `Separators`.
class ListGaps {
 public:
  explicit ListGaps(const Separators& allowed)
      : barred_commas_(all_if(!allowed.commas)),
        barred_blanks_(all_if(!allowed.spaces)),
        barred_line_ends_(all_if(!allowed.spaces && allowed.in_brackets)),
        joining_blanks_(all_if(allowed.in_brackets)),
        allows_groups_(allowed.groups) {}

  static UInt commas_in(const auto& block) { return block.equal(','); }

  /// Goes on to the next block, and says whether its gaps are allowed. No block may follow one that is refused.
  bool accept(const auto& block, const ByteKinds& kinds) {
    const UInt barred =
        (kinds.comma & barred_commas_) | (kinds.blank & barred_blanks_) | (kinds.line_end & barred_line_ends_);
    return (barred | second_commas(kinds) | barred_groups(block, kinds)) == 0;
  }

 private:
  static UInt all_if(bool condition) { return condition ? ~UInt{0} : 0; }

  // Marks the bytes that lie `distance` after a marked one, of this block or of the one before.
  static UInt after(UInt marks, UInt marks_before, int distance) {
    return marks << distance | marks_before >> (64 - distance);
  }

  // Marks each comma that only white space parts from an earlier one.
  UInt second_commas(const ByteKinds& kinds) {
    // The addition carries the bit after a comma through the white space, to the first byte that is none.
    const UInt space = kinds.blank | kinds.line_end;
    const UInt reached = space + (kinds.comma << 1 | comma_carry_);
    comma_carry_ = kinds.comma >> 63 | UInt{reached < space};
    return reached & kinds.comma;
  }

  // Marks the byte after each group of three digits that the scanner has to see.
  UInt barred_groups(const auto& block, const ByteKinds& kinds) {
    const UInt digit = kinds.digit;
    const UInt digits_before = std::exchange(digits_before_, digit);
    const UInt after_digit = after(digit, digits_before, 1);
    const UInt joiner = (kinds.comma | (kinds.blank & joining_blanks_)) & after_digit;

    // A suspect is the first digit of a number that is barred if it has three.
    const UInt first_digit = allows_groups_ ? block.equal('0') : digit;
    const UInt suspect = after(joiner, std::exchange(joiners_before_, joiner), 1) & first_digit;
    const UInt three_after_suspect = after(suspect, std::exchange(suspects_before_, suspect), 3);
    return three_after_suspect & after(digit, digits_before, 2) & after_digit & ~digit;
  }

  // Each of these has all bits set or none.
  UInt barred_commas_;
  UInt barred_blanks_;
  UInt barred_line_ends_;
  UInt joining_blanks_;
  bool allows_groups_;

  // These describe the block before. A run starts right after a number, and so after a digit.
  UInt digits_before_ = UInt{1} << 63;
  UInt joiners_before_ = 0;
  UInt suspects_before_ = 0;
  UInt comma_carry_ = 0;  // This is 1 if it ended in a gap that has a comma.
};

/// Calls `body` with the cheapest rules that hold text to these separators.
template <class Body>
auto with_gaps(const Separators& separators, const Body& body) {
  return separators.are_plain() ? body(PlainGaps()) : body(ListGaps(separators));
}

}  // namespace whowins::input
