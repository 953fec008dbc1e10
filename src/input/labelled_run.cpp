#include "input/labelled_run.hpp"

#include "base/text.hpp"
#include "input/lookahead.hpp"

namespace whowins::input {
namespace {

// Says whether exactly this many values without a label stand in the line from here on.
bool line_has(Scanner& scanner, std::size_t values) {
  const std::uint64_t line = scanner.place().line;
  Lookahead ahead(scanner);
  std::size_t count = 0;
  for (; count <= values && ahead.next() == Next::value; ++count) {
    if (ahead.place().line != line || !ahead.label().name.empty()) break;
    ahead.take_value();
  }
  return count == values;
}

}  // namespace

void LabelledRun::add(Scanner& scanner, const Field& field, bool is_word, int depth) {
  if (!run_) return;

  // Lines of equal length are a column or a matrix. Any others are sizes and then their list, as in `piles = 3` above
  // `5 8 2`.
  if (run_->values > 0 && !scanner.continues_line()) {
    run_->values_in_first_line = run_->values_in_first_line.value_or(run_->values);
    if (is_word || !line_has(scanner, *run_->values_in_first_line)) {
      end();
      return;
    }
  }
  ++run_->values;

  if (run_->depth_of_size && depth > *run_->depth_of_size) {
    throw scanner.error(run_->label.place,
                        concat("cannot tell whether ", in_quotes(run_->label.name), " is a length or a list"),
                        "put a list in brackets, or call its length N");
  }

  if (field.is_size) run_->depth_of_size = depth;
  // The label is on the list itself, so the sizes were read without it.
  if (!run_->depth_of_size && depth > 1) end();
}

}  // namespace whowins::input
