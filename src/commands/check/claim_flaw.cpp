#include "commands/check/claim_flaw.hpp"

#include <utility>

#include "commands/check/comparison.hpp"
#include "commands/check/description.hpp"
#include "oracle/shrink.hpp"

namespace whowins::commands::check {

oracle::Flaw shrunk(oracle::Flaw flaw, oracle::SelfTest& test, oracle::Testbed& testbed) {
  // A try may look at thousands of moves. These steps take about a second, and hold many tries that look at few.
  constexpr UInt kSteps = 100'000'000;
  constexpr std::size_t kMostTries = 5000;

  const oracle::Overtime overtime(testbed.deadline(), kShrinkTime);
  const UInt end = testbed.steps() + kSteps;
  shrink(testbed, flaw.first.input, kMostTries, [&](const inputs::MadeInput& smaller) {
    std::optional<oracle::Flaw> found = testbed.steps() < end ? test.at(smaller.tape, flaw.moves_tried) : std::nullopt;
    if (found) flaw = std::move(*found);
    return found.has_value();
  });
  return flaw;
}

Counterexample counterexample_of(const oracle::Flaw& flaw, oracle::Testbed& testbed) {
  const oracle::Sample sample = oracle::unanswered(flaw.first.input);
  Counterexample found{.input = testbed.files().text_of(flaw.first.input),
                       .actual = flaw.first.answer.text,
                       .judged_by = Method::claim,
                       .kind = flaw.error ? FailureKind::error : FailureKind::contradiction,
                       .error = flaw.error,
                       .has_expected = false,
                       .description = description_of({&sample})};
  for (const oracle::Claimed& later : flaw.later)
    found.later_inputs.push_back({later.moves, testbed.files().text_of(later.input), later.answer.text});
  return found;
}

}  // namespace whowins::commands::check
