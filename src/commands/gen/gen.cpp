// The public call of `gen`.
#include <whowins/gen.hpp>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "commands/check/protocol.hpp"
#include "commands/gen/test_set.hpp"
#include "oracle/tally.hpp"

namespace whowins {
namespace commands::gen {
namespace {

LargeTests large_tests_of(oracle::Testbed& testbed) {
  if (testbed.oracle().has_refuted_claim()) return LargeTests::known_solution_refuted;
  return testbed.oracle().trusts_claim() ? LargeTests::allowed : LargeTests::no_known_solution;
}

TestSet make_general_tests(const Game& game, const Options& options, const inputs::LineEnds& line_ends) {
  check::VettedTestbed testbed(game, options, options.timeout, check::Answering::with_one_right_answer, line_ends);
  testbed.expect_sound_rules();
  MadeTests made = make_tests(testbed, options.seed);

  TestSet set{.tests = std::move(made.tests),
              .large_tests = large_tests_of(testbed),
              .skipped = oracle::counts_of(made.skipped),
              .was_cut_short = testbed.deadline().has_stopped_work(),
              .needs_checker = testbed.traits().has_several_answers};
  if (const UInt limit = testbed.maker().value_limit(); limit < inputs::InputMaker::kMostValues)
    set.value_limit = limit;
  return set;
}

// Each program gets a fresh testbed, so that its test does not depend on the programs before it.
void add_kill(TestSet& set, const ProgramRunner& program, const Game& game, const Options& options,
              const inputs::LineEnds& line_ends) {
  // This is about what a check of a quick program gets through in its usual time.
  constexpr UInt kMostRuns = 1200;

  check::Candidate wrong = check::candidate_of(program, options);
  wrong.needs_right_answers = true;
  check::VettedTestbed testbed(game, options, options.timeout, check::Answering::with_all_right_answers, line_ends);
  const check::Finding finding = testbed.check(&wrong, kMostRuns);
  testbed.expect_sound_rules();

  KillAttempt attempt{.report = report_of(finding)};
  if (finding.counterexample) {
    attempt.test = set.tests.size();
    set.tests.push_back(
        {.kind = TestKind::kill, .input = finding.counterexample->input, .output = finding.right_output});
  }
  set.kills.push_back(std::move(attempt));
  set.was_cut_short |= testbed.deadline().has_stopped_work();
}

// The numbers have at least two digits, and all as many, so that the names sort in order.
void name_tests(std::vector<TestFile>& tests) {
  const std::size_t width = std::max<std::size_t>(std::to_string(tests.size()).size(), 2);
  for (std::size_t number = 1; number <= tests.size(); ++number) {
    TestFile& test = tests[number - 1];
    test.name = concat(std::string(width - std::to_string(number).size(), '0'), number, '-', to_string(test.kind));
  }
}

}  // namespace
}  // namespace commands::gen

std::string_view to_string(TestKind kind) noexcept {
  switch (kind) {
    case TestKind::smallest: return "smallest";
    case TestKind::small: return "small";
    case TestKind::medium: return "medium";
    case TestKind::large: return "large";
    case TestKind::maximum: return "maximum";
    case TestKind::kill: return "kill";
    case TestKind::special: return "special";
  }
  return "";
}

TestSet generate_tests(const Game& game, const TestRequest& request, const Options& options) {
  const inputs::LineEnds line_ends = commands::check::line_ends_for(game, options);
  TestSet set = commands::gen::make_general_tests(game, options, line_ends);
  for (const ProgramRunner& program : request.wrong_programs)
    commands::gen::add_kill(set, program, game, options, line_ends);
  commands::gen::name_tests(set.tests);
  return set;
}

}  // namespace whowins
