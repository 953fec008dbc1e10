#include "inputs/skipped.hpp"

#include "base/text.hpp"

namespace whowins::analysis {

std::string Skipped::overflow_text() const {
  const Location& at = first_overflow.value().location();
  return concat("Skipped for an overflow in the rules: ", counted(overflowed, "input"),
                overflowed == 1 ? ", at " : ", the first at ", printable(at.file), ':', at.line, ':', at.column, '.');
}

Error with_input(const Error& error, std::string_view input) {
  return {error.kind(), concat(error.message(), "\n  input: ", in_quotes(on_one_line(input))), error.location()};
}

}  // namespace whowins::analysis
