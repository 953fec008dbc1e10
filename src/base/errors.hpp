// These functions add what only a caller knows to an error on its way up.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <whowins/error.hpp>

namespace whowins {

/// Returns the same error with one more note.
[[nodiscard]] inline Error with_note(const Error& error, std::string note) {
  Diagnostic diagnostic = error.diagnostic();
  diagnostic.notes.push_back(std::move(note));
  return Error(std::move(diagnostic));
}

/// Returns the same error with `circumstance` at the end of its cause, and with new advice in place of any old.
[[nodiscard]] inline Error with_advice(const Error& error, std::string_view circumstance, std::string hint,
                                       Remedy remedy = Remedy::none) {
  Diagnostic diagnostic = error.diagnostic();
  diagnostic.cause += circumstance;
  diagnostic.hint = std::move(hint);
  diagnostic.remedy = remedy;
  return Error(std::move(diagnostic));
}

}  // namespace whowins
