#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <whowins/error.hpp>

#include "base/integers.hpp"

namespace whowins::inputs {

/// The made-up inputs that had no right answer to compare with.
struct Skipped {
  /// The search could not finish these within its steps or its memory.
  UInt too_hard = 0;
  /// Rules are written for the inputs that their author has in mind, and may well overflow on others.
  UInt overflowed = 0;
  std::optional<Error> first_overflow;

  void add_overflow(const Error& error) {
    ++overflowed;
    if (!first_overflow) first_overflow = error;
  }
  /// A caller that is left with no input calls this, because the overflow is then the likely cause.
  void throw_any_overflow() const {
    if (first_overflow) throw Error(*first_overflow);
  }
};

/// The same error, with a further line that shows the input on which it arose.
Error with_input(const Error& error, std::string_view input);

}  // namespace whowins::inputs
