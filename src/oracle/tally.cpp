#include "oracle/tally.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace whowins::oracle {

void Tally::add(const Sample& sample) {
  const inputs::MadeInput& input = sample.input;
  coverage_.last_case = std::max(coverage_.last_case, input.entered.number);
  if (!sample.is_counted) return;

  // An input that the search has since reached moves from one count to the other.
  if (sample.was_claimed && coverage_.by_known_solution.count > 0) --coverage_.by_known_solution.count;
  InputRange& range = sample.is_searched ? coverage_.searched : coverage_.by_known_solution;
  ++range.count;
  range.length = std::max(range.length.value_or(0), input.length);
  range.magnitude = std::max(range.magnitude.value_or(0), input.magnitude);

  coverage_.has_numbers |= input.has_numbers;
  coverage_.has_negatives |= input.allows_negatives;
  coverage_.alphabet = std::max(coverage_.alphabet, input.alphabet);
  coverage_.has_trees |= input.has_tree;
}

void Tally::catch_up(const CaseSource& source) {
  const inputs::SizeOrder::FilledBox box = source.order().filled_box();
  coverage_.exhaustive = {box.inputs, box.length, box.magnitude};
  coverage_.carries_constants = source.carries_constants();
}

Coverage Tally::coverage(const inputs::Skipped& skipped) const {
  Coverage coverage = coverage_;
  coverage.skipped = counts_of(skipped);
  return coverage;
}

SkippedInputs counts_of(const inputs::Skipped& skipped) {
  SkippedInputs counts{.too_hard = skipped.too_hard, .overflowed = skipped.overflowed};
  if (skipped.overflowed > 0) counts.first_overflow = skipped.first_overflow.value().location();
  return counts;
}

Error nothing_searched(const inputs::Skipped& skipped) {
  if (skipped.first_overflow) return *skipped.first_overflow;

  const std::string_view why =
      skipped.too_hard > 0 ? "every input that was tried is too hard to search" : "no valid input was found in time";
  return Error({.kind = ErrorKind::limit,
                .cause = concat("nothing was checked: ", why),
                .hint = "let start() accept smaller inputs, or allow more time",
                .remedy = Remedy::more_time});
}

}  // namespace whowins::oracle
