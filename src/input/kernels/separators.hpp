#pragma once

#include "input/kernels/limits.hpp"

namespace whowins::input {

/// Says what may stand between the numbers of clean text. The default is a judge's format: any white space.
struct Separators {
  /// Inside brackets a line end is just white space, and a single space may be a thousands separator.
  bool in_brackets = false;
  /// A gap may hold one comma.
  bool commas = false;
  /// A gap may hold spaces and tabs. Inside brackets, this decides on line ends too.
  bool spaces = true;
  /// Three digits may follow what could be a thousands separator, as in `1,500`. They may never start with a zero.
  bool groups = false;

  [[nodiscard]] bool are_plain() const { return !in_brackets && !commas; }
  /// Outside brackets, the scanner judges the commas of each line on their own.
  [[nodiscard]] bool are_judged_by_line() const { return !in_brackets && commas; }

  /// Says whether this byte of clean text lies between numbers.
  [[nodiscard]] bool include(char c) const { return is_clean_space(c) || (commas && c == ','); }
};

}  // namespace whowins::input
