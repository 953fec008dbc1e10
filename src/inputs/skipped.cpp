#include "inputs/skipped.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"

namespace whowins::inputs {

std::string Skipped::overflow_text() const {
  const Location& at = first_overflow.value().location();
  return concat("Skipped for an overflow in the rules: ", counted(overflowed, "input"),
                overflowed == 1 ? ", at " : ", the first at ", printable(at.file), ':', at.line, ':', at.column, '.');
}

Error with_input(const Error& error, std::string_view input) {
  return with_note(error, concat("input: ", in_quotes(on_one_line(input))));
}

}  // namespace whowins::inputs
