#include "commands/gen/test_set.hpp"

#include <utility>

#include "base/text.hpp"
#include "commands/gen/large_tests.hpp"
#include "commands/gen/outcome_pool.hpp"
#include "oracle/tally.hpp"

namespace whowins::commands::gen {
namespace {

void add_searched_tests(TestFiles& files, const Plan& plan, oracle::Testbed& testbed, oracle::CaseSource& source,
                        UInt seed) {
  // These take about half a second, in which an outcome as rare as one in thousands turns up.
  constexpr UInt kSteps = 40'000'000;
  constexpr double kShareOfTime = 0.5;
  // The inputs in order are many and much alike, so only one in this many is taken as a small case.
  constexpr UInt kInOrderOdds = 50;

  OutcomePool smallest(plan.smallest_of_each_outcome, OutcomePool::Keeps::first);
  OutcomePool small(plan.others_of_each_outcome, OutcomePool::Keeps::first);
  OutcomePool medium(plan.others_of_each_outcome, OutcomePool::Keeps::largest);

  Rng rng(seed);
  const UInt end = testbed.steps() + kSteps;
  while (testbed.steps() < end && !source.is_finished() && !testbed.deadline().stops_at(kShareOfTime)) {
    std::optional<oracle::Sample> sample = source.next();
    if (!sample) continue;

    if (!sample->is_searched) {
      files.skip(*sample);
    } else if (source.was_in_order() && smallest.has_room_for(*sample)) {
      smallest.add(std::move(*sample));
    } else if (sample->input.values <= kValuesOfASmallCase && rng.one_in(source.was_in_order() ? kInOrderOdds : 2)) {
      small.add(std::move(*sample));
    } else {
      medium.add(std::move(*sample));
    }
  }

  // The smallest cases are all taken, in balance or not.
  const std::size_t of_each = plan.smallest_of_each_outcome;
  files.add(TestKind::smallest, smallest.take_balanced(kOutcomes * of_each, of_each), plan.cases_in_a_file);
  files.add(TestKind::small, small.take_balanced(plan.most_of_a_kind, plan.surplus), plan.cases_in_a_file);
  files.add(TestKind::medium, medium.take_balanced(plan.most_of_a_kind, plan.surplus), plan.cases_in_a_file);
}

inputs::Skipped all_skipped(const inputs::Skipped& one, const inputs::Skipped& other) {
  return {one.too_hard + other.too_hard, one.overflowed + other.overflowed,
          one.first_overflow ? one.first_overflow : other.first_overflow};
}

}  // namespace

MadeTests make_tests(oracle::Testbed& testbed, UInt seed) {
  const Progress progress(testbed.meter(),
                          [&] { return concat("making tests, ", duration_text(testbed.budget().elapsed())); });
  const Plan& plan = testbed.files().takes_many_cases() ? kManyCasesInAFile : kOneCaseInAFile;
  oracle::CaseSource source(testbed, seed);
  TestFiles files(testbed, seed);

  add_searched_tests(files, plan, testbed, source, seed);
  if (files.tests.empty()) throw oracle::nothing_searched(all_skipped(source.skipped(), files.skipped));
  add_large_tests(files, plan, testbed, source, seed);
  return {std::move(files.tests), all_skipped(source.skipped(), files.skipped)};
}

}  // namespace whowins::commands::gen
