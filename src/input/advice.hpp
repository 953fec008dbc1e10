#pragma once

#include <concepts>
#include <string>
#include <utility>

#include <whowins/error.hpp>

namespace whowins::input {

/// What would help with an error in the input. Most advice is a hint alone, so any text converts to it.
struct Advice {
  Advice() = default;
  template <std::convertible_to<std::string> Text>
  Advice(Text text, Remedy suggested = Remedy::none)  // NOLINT(*-explicit-*)
      : hint(std::move(text)), remedy(suggested) {}

  /// Gives the advice for an input that seems to have a count of cases where none was expected.
  static Advice counted_cases() {
    return {"if the input starts with the number of cases, say so", Remedy::counted_cases};
  }

  std::string hint;
  Remedy remedy = Remedy::none;
};

}  // namespace whowins::input
