#include "inputs/skipped.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"

namespace whowins::inputs {

Error with_input(const Error& error, std::string_view input) {
  return with_note(error, concat("input: ", in_quotes(on_one_line(input))));
}

}  // namespace whowins::inputs
