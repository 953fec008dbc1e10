// Files at the judge's limits on cases and sums, in `check` and in `gen`.
#include <set>
#include <sstream>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "commands/check/protocol.hpp"
#include "commands/gen/outcome_pool.hpp"
#include "oracle/full_files.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

// The sum is far tighter than the read.
constexpr std::string_view kListsWithASum = R"(
CASES = 1, 500
def start():
    n = read(1, 10**6)
    limit_sum(n, 3001)
    a = read_list(n, 1, 10**9)
    return len(a)
def move(n): return choose(range(max(n - 1, 0), n))
)";
constexpr std::string_view kParityClaim = "def claim(n): return ALICE if n % 2 else BOB\n";

// A file's number of cases, and its number of values.
using FileSize = std::pair<UInt, UInt>;

// Also checks that every file is valid, and has the answers that `solve` gives.
std::set<FileSize> full_shapes_of(std::string_view rules) {
  const Game game = Game::from_source(rules);
  oracle::Testbed testbed(detail::Access::of(game).setup(), {}, std::nullopt);
  testbed.oracle().trust_claim(game::Ways::first);

  std::set<FileSize> shapes;
  for (oracle::FullFiles files(testbed, 1, 1'000'000); !files.is_finished();) {
    const std::optional<oracle::FullFile> file = files.next();
    if (!file) continue;
    EXPECT_EQ(solved(game, testbed.files().text_of(file->cases)), answers_of(file->cases));
    shapes.emplace(file->cases.size(), values_in(file->cases));
  }
  return shapes;
}

TEST(FullFiles, HaveTheMostCasesTheLargestCaseAndAShapeBetween) {
  const std::set<FileSize> expected{{1, 1 + 3001}, {22, 22 + 3001}, {500, 500 + 3001}};
  EXPECT_EQ(full_shapes_of(kListsWithASum), expected);
  EXPECT_EQ(full_shapes_of(concat(kListsWithASum, kParityClaim)), expected);
  EXPECT_EQ(full_shapes_of(concat(kListsWithASum, "def answer(value, n): return f'Case {case_number()}: {value}'")),
            expected);
}

TEST(FullFiles, HaveOneCaseUnlessTheRulesLimitTheirNumber) {
  EXPECT_EQ(full_shapes_of(concat(kListsWithASum, "CASES = True\n").substr(sizeof "CASES = 1, 500")),
            (std::set<FileSize>{{1, 1 + 3001}}));
}

TEST(FullFiles, FitAProductAndASumOfNumbers) {
  const std::string grid = R"(
def start():
    rows, columns = read(1, 10**5), read(1, 10**5)
    require(rows * columns <= 905)
    return len([read_word('.#', columns, columns) for _ in range(rows)])
def move(n): lose())";
  EXPECT_EQ(full_shapes_of(grid), (std::set<FileSize>{{1, 2 + 30 * 30}, {1, 2 + 905}}));

  const std::string heaps = R"(
CASES = 2, 10**6
def start():
    n = read(1, 10**9)
    limit_sum(n, 400)
    return n
def move(n): lose())";
  EXPECT_EQ(full_shapes_of(heaps), (std::set<FileSize>{{2, 2}, {20, 20}, {400, 400}}));
}

TEST(FullFiles, FitEachSizeToItsOwnSum) {
  const std::string rules = R"(
def start():
    n, m = read(1, 10**6), read(1, 10**6)
    limit_sum(n, 700)
    limit_sum(m, 50)
    return len(read_list(n, 0, 9) + read_list(m, 0, 9))
def move(n): lose())";
  EXPECT_EQ(full_shapes_of(rules), (std::set<FileSize>{{1, 2 + 700 + 50}}));
}

TEST(FullFiles, ShareASumThatTheLeastInputDoesNotReach) {
  const std::string rules = R"(
CASES = 1, 4
def start():
    n = read(0, 10**6)
    if n > 20:
        limit_sum(n, 1000)
    return len(read_list(n, 0, 9))
def move(n): lose())";
  const std::set<FileSize> sizes = full_shapes_of(rules);
  EXPECT_TRUE(sizes.contains({4, 4 + 1000}) && sizes.contains({1, 1 + 1000})) << testing::PrintToString(sizes);
}

TEST(FullFiles, AreLongWhereTheListMustAscend) {
  const std::string rules = R"(
def start():
    a = read_list(read(1, 900), 1, 10**9)
    require(all(x < y for x, y in zip(a, a[1:])))
    return len(a)
def move(n): lose())";
  EXPECT_TRUE(full_shapes_of(rules).contains({1, 1 + 900}));
}

TEST(FullFiles, HaveFewerCasesWhereTheAnswersAreLong) {
  const Game game = Game::from_source(
      "CASES = 1, 10**5\ndef start(): return read(1, 10**4)\ndef move(n): lose()\ndef answer(value, n): return 'x' * "
      "n");
  oracle::Testbed testbed(detail::Access::of(game).setup(), {.max_memory = 32 << 20}, std::nullopt);
  const oracle::FullFile file = oracle::FullFiles(testbed, 1, 1'000'000).next().value();
  EXPECT_GT(file.cases.size(), 50U);
  EXPECT_LT(answers_of(file.cases).size(), 2U << 20);
}

// Answers rightly, unless `fault` returns something for the lengths of the cases.
ProgramRunner solution_with(const std::function<std::optional<RunResult>(const std::vector<Int>&)>& fault) {
  return {.run = [fault](const RunRequest& request) {
    std::istringstream in{std::string(request.input)};
    std::vector<Int> lengths;
    std::string line;
    for (std::getline(in, line); std::getline(in, line); std::getline(in, line)) lengths.push_back(std::stoll(line));

    RunResult right;
    for (const Int n : lengths) right.output += n % 2 == 1 ? "Alice\n" : "Bob\n";
    return fault(lengths).value_or(right);
  }};
}

Counterexample found_in(const ProgramRunner& program) {
  return check_program(Game::from_source(kListsWithASum), program, {.timeout = Seconds(250)}).counterexample.value();
}

TEST(CheckAtTheLimits, DescribesTheFileForWhichASolutionIsTooSlow) {
  const Counterexample found = found_in(solution_with([](const std::vector<Int>& lengths) {
    return lengths.size() > 400 ? std::optional(RunResult{.end = RunEnd::timed_out}) : std::nullopt;
  }));
  EXPECT_EQ(found.kind, FailureKind::too_slow);
  EXPECT_EQ(found.cases, 500U);
  EXPECT_TRUE(found.description.starts_with("500 cases with 3,501 values: n is from 6 to 7; each item of a is from "))
      << found.description;
  EXPECT_EQ(solved(Game::from_source(kListsWithASum), found.input), found.expected + '\n');
}

TEST(CheckAtTheLimits, ShrinksACrashOnAnInputThatNothingCanAnswer) {
  std::string rules(kListsWithASum);
  rules.replace(rules.find("def move"), std::string::npos, "def move(n): return n + 1 if n > 100 else lose()");
  const auto run = [](const RunRequest& request) -> RunResult {
    std::istringstream in{std::string(request.input)};
    Int cases = 0;
    Int length = 0;
    in >> cases >> length;
    RunResult reply{.end = length > 2500 ? RunEnd::crashed : RunEnd::finished};
    while (cases-- > 0) reply.output += "Bob\n";
    return reply;
  };
  const Counterexample found =
      check_program(Game::from_source(rules), {run}, {.timeout = Seconds(250)}).counterexample.value();
  EXPECT_EQ(found.kind, FailureKind::crash);
  EXPECT_FALSE(found.has_expected);
  EXPECT_EQ(found.description, "1 case with 2,502 values: n is 2,501; each item of a is 1.");
}

TEST(CheckAtTheLimits, OnlyWarnsOfABruteForceWhereTheRulesNameNoJudgeLimits) {
  using namespace commands::check;
  const Game hard = Game::from_source(
      "def start(): return read(0, 10**18)\ndef move(n): return choose(range(n)) if n < 1000 else n + 1");
  const auto is_small = [](std::string_view input) { return input.size() < 12; };
  const auto answer = [](std::string_view input) { return input == "0\n" ? "Bob" : "Alice"; };
  const auto check_briefly = [&](const Candidate& candidate) {
    return report_of(VettedTestbed(hard, {}, std::nullopt, Answering::by_search_alone).check(&candidate, 12));
  };

  const ProgramRunner program{.run = [&](const RunRequest& request) {
    return is_small(request.input) ? RunResult{answer(request.input)} : RunResult{.end = RunEnd::timed_out};
  }};
  const CheckReport report = check_briefly(candidate_of(program, {}));
  EXPECT_FALSE(report.counterexample);
  EXPECT_TRUE(report.warning.starts_with("The solution is still running after 3 s.")) << report.warning;

  // A callable cannot be stopped, so it must never get that input.
  const Solution callable = [&](std::string_view input) {
    return is_small(input) ? answer(input) : throw std::exception();
  };
  const CheckReport spared = check_briefly(candidate_of(callable, {}));
  EXPECT_FALSE(spared.counterexample);
  EXPECT_EQ(spared.warning, "");
}

TEST(OutcomePool, BalancesTheAnswersOfOneWinner) {
  using commands::gen::OutcomePool;
  for (const OutcomePool::Keeps keeps : {OutcomePool::Keeps::first, OutcomePool::Keeps::largest}) {
    OutcomePool pool(6, keeps);
    for (UInt k = 0; k < 100; ++k)
      pool.add({.input = {.values = 100 - k}, .right = {Winner::alice, k < 90 ? "1" : concat(2 + k % 2)}});

    std::string answers;
    for (const oracle::Sample& sample : pool.take_balanced(6, 0)) answers += sample.right.text;
    EXPECT_EQ(answers, "123123");
  }
}

TEST(Gen, MakesLargeTestsLargeAndGivesThemTheRareAnswerToo) {
  const Game game = Game::from_source(R"(
def start():
    n = read(1, 10**6)
    limit_sum(n, 400)
    return read_list(n, 1, 10**9)
def part_move(heap): return [choose(range(heap))]
def claim(heaps): return ALICE if xor(heaps) else BOB)");

  std::set<std::pair<TestKind, std::string>> outcomes;
  for (const TestFile& test : generate_tests(game).tests) {
    if (test.kind != TestKind::large && test.kind != TestKind::maximum) continue;
    EXPECT_EQ(solved(game, test.input, {.method = Method::claim}), test.output);
    EXPECT_GE(std::stoi(test.input), test.kind == TestKind::large ? 100 : 399);
    if (test.input.size() > 800) outcomes.emplace(test.kind, test.output);
  }
  EXPECT_EQ(outcomes.size(), 4U);
}

}  // namespace
}  // namespace whowins::test
