// The result of a check as the library keeps it, and the public report that is made from it.
#pragma once

#include <optional>
#include <string>

#include <whowins/check.hpp>

#include "inputs/inputs.hpp"
#include "inputs/skipped.hpp"

namespace whowins::commands::check {

struct Finding {
  /// Its words are left empty until `report_of`.
  std::optional<Counterexample> counterexample;
  /// A failure that does not count, for `CheckReport::warning`.
  std::optional<Counterexample> warning;
  Coverage coverage;
  /// The same inputs as `coverage.skipped`, with the whole error of the first overflow.
  inputs::Skipped skipped;
  /// The case at which the counterexample goes wrong, if its right answer comes from search.
  std::optional<inputs::MadeInput> failing_input;
  /// That case whatever its answer comes from, if it was found before the small inputs had all been tried.
  std::optional<inputs::MadeInput> far_input;
  /// The answers to the counterexample, exactly as `solve` prints them.
  std::string right_output;

  /// Whether it was the game's claim that was checked, rather than an outside solution.
  bool is_of_claim = false;
  bool claim_is_refuted = false;
  /// The claim does not list the right answers, so it cannot judge a solution that prints another.
  bool claim_is_incomplete = false;
  /// Whether the game's answers may depend on the number of their case.
  bool cases_are_numbered = false;
  /// Whether the counterexample is a whole file at the judge's limits.
  bool is_at_the_limits = false;
  /// No valid input has fewer cases.
  std::size_t fewest_cases = 1;
};

/// Derives all the words of a report from its fields, except for the counterexample's `reason`.
CheckReport report_of(const Finding& finding);

}  // namespace whowins::commands::check
