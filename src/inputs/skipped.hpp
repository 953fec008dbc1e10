#pragma once

#include <optional>
#include <string>

#include <whowins/error.hpp>

#include "base/integers.hpp"

namespace whowins::inputs {

/// The made-up inputs that had no right answer to compare with.
struct Skipped {
  UInt too_hard = 0;
  /// Rules are written for the inputs that their author has in mind, and may well overflow on others.
  UInt overflowed = 0;
  std::optional<Error> first_overflow;

  void add_overflow(const Error& error) {
    ++overflowed;
    if (!first_overflow) first_overflow = error;
  }
  /// Where no input is left, an overflow is the error.
  void throw_any_overflow() const {
    if (first_overflow) throw Error(*first_overflow);
  }

  /// The sentence of a report that counts the overflows, of which there must be some.
  [[nodiscard]] std::string overflow_text() const;
};

/// The same error, with a further line that shows the input on which it arose.
Error with_input(const Error& error, std::string_view input);

}  // namespace whowins::inputs
