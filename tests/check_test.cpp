// `check` on claims, callables and outside programs, and `gen`.
#include <algorithm>
#include <atomic>
#include <thread>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "commands/check/protocol.hpp"
#include "commands/gen/test_set.hpp"
#include "support/catalogue.hpp"
#include "support/errors.hpp"
#include "support/mistakes.hpp"
#include "support/names.hpp"
#include "support/shell.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

// Every check here ends at a finding or at the last input, long before this.
constexpr Seconds kNoHurry{250};

// Alice wins unless the number is a multiple of 3.
constexpr std::string_view kTakeTwo = R"(
def start(): return read(0, 40)
def move(n): return choose(range(max(n - 2, 0), n))
)";

class CatalogueSolution : public testing::TestWithParam<std::string> {};

TEST_P(CatalogueSolution, PassesAShortCheck) {
  using namespace commands::check;
  VettedTestbed testbed(Game::named(GetParam()), {}, std::nullopt, Answering::by_search_alone);
  const CheckReport report = report_of(testbed.check(nullptr, 100));
  EXPECT_EQ(report.counterexample.value_or(Counterexample()).input, "");
  EXPECT_GE(report.searched, 8U);
}

INSTANTIATE_TEST_SUITE_P(Games, CatalogueSolution, testing::ValuesIn(games_with_claims()),
                         [](const auto& name) { return test_name(name.param); });

class PlantedMistake : public testing::TestWithParam<std::size_t> {};

TEST_P(PlantedMistake, IsFoundAndShrunk) {
  const Mistake& mistake = kMistakes.at(GetParam());
  const Game game = Game::from_source(mistake.rules);
  const Counterexample found = check(game, {.timeout = kNoHurry}).counterexample.value();
  EXPECT_EQ(trimmed(found.input).size(), mistake.characters) << found.input;
  EXPECT_EQ(solved(game, found.input), found.expected + '\n');
  EXPECT_NE(found.actual, found.expected);
  if (!found.actual.empty()) {
    EXPECT_EQ(solved(game, found.input, {.method = Method::claim}), found.actual + '\n');
  }
}

INSTANTIATE_TEST_SUITE_P(Check, PlantedMistake, testing::Range<std::size_t>(0, kMistakes.size()),
                         [](const auto& index) { return std::string(kMistakes.at(index.param).name); });

TEST(Check, BlamesAWrongCanonicalFormAndNotTheClaim) {
  for (const std::string_view form : {"n % 4", "n if n < 3000 else n - 1000"}) {
    const Game game = Game::from_source(
        concat("def start(): return read(0, 5000)\n"
               "def move(n): return choose(range(max(n - 2, 0), n))\ndef claim(n): return ALICE if n % 3 else BOB\n"
               "def canonical(n): return ",
               form));
    const Counterexample found = check(game, {.timeout = kNoHurry}).counterexample.value();
    EXPECT_EQ(found.kind, FailureKind::wrong_canonical) << form;
    EXPECT_TRUE(found.problem.starts_with("canonical()")) << form;
  }
}

TEST(Check, GivesTheErrorOfAClaimInItsParts) {
  const Game game = Game::from_source(concat(kTakeTwo, "def claim(n): return 0 // (n - 2) + (1 if n % 3 else -1)\n"));
  const Counterexample found = check(game, {.timeout = kNoHurry}).counterexample.value();
  EXPECT_EQ(found.kind, FailureKind::error);
  EXPECT_EQ(found.input, "2\n");
  EXPECT_EQ(found.error.value().location.line, 4U);
  EXPECT_EQ(found.problem, concat("The claim fails: ", Error(*found.error).what()));
  EXPECT_EQ(found.problem, found.summary + '\n' + found.quote);
}

TEST(Check, OfNothingIsNoPass) {
  const Game game = Game::from_source(
      "def start():\n    require(read(0, 9) > 9)\n    return 0\n"
      "def move(n): return choose(range(n))\ndef claim(n): return BOB\n");
  EXPECT_EQ(error_of([&] { return check(game); }).kind(), ErrorKind::limit);
  EXPECT_EQ(error_of([] { return check(Game::from_source(kTakeTwo)); }).kind(), ErrorKind::usage);
}

std::string take_two(Int n) { return n % 3 != 0 ? "Alice" : "Bob"; }

CheckReport check_numbers(std::string_view rules, const std::function<std::string(Int)>& solution) {
  return check(Game::from_source(rules),
               [&](std::string_view input) { return solution(std::stoll(std::string(input))); }, {.timeout = kNoHurry});
}

TEST(Check, TakesACallable) {
  const CheckReport right = check_numbers(kTakeTwo, take_two);
  EXPECT_FALSE(right.counterexample);
  EXPECT_EQ(right.coverage, "Compared with exact search: all 41 valid inputs.");
  EXPECT_EQ(right.inputs.exhaustive.count, 41U);
  EXPECT_FALSE(right.inputs.exhaustive.magnitude);
  EXPECT_EQ(right.inputs.searched.magnitude, 40U);
  const Counterexample wrong = check_numbers(kTakeTwo, [](Int n) { return take_two(n % 32); }).counterexample.value();
  EXPECT_EQ(wrong.input + wrong.expected + wrong.actual, "32\nAliceBob");
  EXPECT_FALSE(wrong.reason.empty());
  const auto throws = [](Int n) { return n < 7 ? take_two(n) : throw std::runtime_error("too large"); };
  EXPECT_EQ(check_numbers(kTakeTwo, throws).counterexample.value().problem, "The solution throws: too large");
}

TEST(Check, FindsOverflowWithTheKnownSolution) {
  const Counterexample found =
      check_numbers(
          "def start(): return read(0, 10**18)\n"
          "def move(n): return choose(range(max(n - 2, 0), n))\ndef claim(n): return ALICE if n % 3 else BOB\n",
          [](Int n) { return take_two(std::min(n, Int{1} << 40)); })
          .counterexample.value();
  EXPECT_GT(std::stoll(found.input), Int{1} << 40);
  EXPECT_EQ(found.judged_by, Method::claim);
}

TEST(Check, NeverJudgesByAWrongClaim) {
  const CheckReport report =
      check_numbers(concat(kTakeTwo, "def claim(n): return ALICE if n % 3 or n == 39 else BOB\n"), take_two);
  EXPECT_FALSE(report.counterexample);
  EXPECT_EQ(report.searched, 41U);
  EXPECT_TRUE(report.claim_was_set_aside);
  EXPECT_TRUE(report.coverage.ends_with("set aside."));
}

// A program that is right up to 6, and past that ends as `beyond` says.
ProgramRunner right_up_to_six(const RunResult& beyond) {
  return {.run = [beyond](const RunRequest& request) {
    const Int n = std::stoll(std::string(request.input));
    return n <= 6 ? RunResult{take_two(n)} : beyond;
  }};
}

TEST(CheckProgram, ReportsEachWayInWhichARunCanEnd) {
  const auto expect = [](const RunResult& result, FailureKind kind, std::string_view problem) {
    const Counterexample found =
        check_program(Game::from_source(kTakeTwo), right_up_to_six(result), {.timeout = kNoHurry})
            .counterexample.value();
    EXPECT_EQ(found.input, "7\n");
    EXPECT_EQ(found.kind, kind);
    EXPECT_EQ(found.problem, problem);
  };
  expect({"Bob"}, FailureKind::wrong_answer, "The solution gives a wrong answer.");
  expect({"alice"}, FailureKind::letter_case, "The answer differs only in letter case.");
  expect({"Alice", RunEnd::crashed, "exit status 1", "noise\nTypeError: \x1B\n"}, FailureKind::crash,
         "The solution crashes with exit status 1.\n  TypeError: \\x1B");
  expect({.end = RunEnd::timed_out}, FailureKind::too_slow, "The solution is still running after 3 s.");
  expect({.end = RunEnd::out_of_memory}, FailureKind::out_of_memory, "The solution uses more than 2 GiB of memory.");
  expect({.end = RunEnd::too_much_output}, FailureKind::too_much_output, "The solution prints more than 32 MiB.");
}

TEST(CheckProgram, KeepsToTheCallersThreadUnlessItIsThreadSafe) {
  std::atomic<int> calls_from_others = 0;
  const ProgramRunner program{.run = [&, caller = std::this_thread::get_id()](const RunRequest& request) {
    if (std::this_thread::get_id() != caller) ++calls_from_others;
    return RunResult{take_two(std::stoll(std::string(request.input)))};
  }};
  EXPECT_EQ(check_program(Game::from_source(kTakeTwo), program, {.threads = 8, .timeout = kNoHurry}).searched, 41U);
  EXPECT_EQ(calls_from_others, 0);
}

TEST(CheckProgram, EndsWithTheErrorOfARunnerThatCannotRun) {
  const Game game = Game::from_source(kTakeTwo);
  const ProgramRunner broken{.run = [](const RunRequest&) -> RunResult { throw Error(ErrorKind::io, "no program"); }};
  EXPECT_EQ(error_of([&] { return check_program(game, broken, {.timeout = kNoHurry}); }).message(), "no program");
  EXPECT_EQ(error_of([&] { return check_program(game, {}); }).kind(), ErrorKind::usage);
}

class ProgramCheck : public testing::Test {
 protected:
  // Checks a shell script, in which `say N` prints the right answer. The input that it fails on goes to `saved`.
  [[nodiscard]] Ran check_script(std::string_view script, std::string_view more_rules = "",
                                 std::string_view flags = "") const {
    prepare(script, more_rules);
    return scratch_.run(concat("whowins check my.game --program 'sh my.sh' --save saved --timeout 250 ",
                               flags.empty() ? "--program-timeout 100" : flags));
  }
  void prepare(std::string_view script, std::string_view more_rules = "") const {
    scratch_.write("my.game", concat(kTakeTwo, more_rules));
    scratch_.write("my.sh", concat("say() { if [ $(($1 % 3)) = 0 ]; then echo Bob; else echo Alice; fi; }\n", script));
  }
  void expect_finding(const Ran& ran, std::string_view problem, std::string_view input) const {
    EXPECT_EQ(ran.status, 1) << ran;
    EXPECT_TRUE(ran.out.starts_with(problem)) << ran;
    EXPECT_EQ(read_file(scratch_.path("saved")), input);
  }
  [[nodiscard]] Ran shell(const std::string& command) const { return scratch_.run(command); }

 private:
  Scratch scratch_;
};

TEST_F(ProgramCheck, PassesARightProgramOnAnyNumberOfThreads) {
  for (const std::string_view flags : {"--threads 1 --program-timeout 100", "--threads 4 --program-timeout 100"}) {
    EXPECT_EQ(check_script("read n; echo noise >&2; echo; say $n", "", flags),
              prints("No mistake found.\nCompared with exact search: all 41 valid inputs.\n"));
  }
}

TEST_F(ProgramCheck, ReportsACrashAFloodAndLetterCase) {
  expect_finding(check_script("read n; say $n; [ $n -lt 5 ] || exit 9"), "The solution crashes with exit status 9",
                 "5\n");
  expect_finding(check_script("read n; [ $n -lt 4 ] || kill -SEGV $$; say $n"), "The solution crashes with signal 11",
                 "4\n");
  expect_finding(check_script("yes"), "The solution prints more than", "0\n");
  expect_finding(check_script("echo BOB"), "The answer differs only in letter case", "0\n");
  expect_finding(check_script("echo Bob Bob"), "The solution gives a wrong answer", "0\n");
}

TEST_F(ProgramCheck, ReportsAHang) {
  expect_finding(check_script("sleep 200", "", "--program-timeout 0.1"), "The solution is still running", "0\n");
}

TEST(Check, FindsTheOneCaseOfManyThatHangs) {
  const Game game = Game::from_source(concat(kTakeTwo, "CASES = 'eof'\n"));
  const auto run = [&](const RunRequest& request) -> RunResult {
    if (request.input.find("29") != std::string_view::npos) return {.end = RunEnd::timed_out};
    return {solved(game, std::string(request.input))};
  };
  EXPECT_EQ(check_program(game, {run}, {.timeout = kNoHurry}).counterexample.value().input, "29\n");
}

TEST_F(ProgramCheck, ReportsInJson) {
  const Ran passed = check_script("read n; say $n", "", "--json --program-timeout 100");
  EXPECT_EQ(passed.status, 0);
  EXPECT_TRUE(passed.out.starts_with(
      R"({"passed":true,"counterexample":null,"inputs":{"exhaustive":{"count":41,"length":null,"magnitude":null},)"))
      << passed;

  const Ran failed = check_script("echo oops >&2; exit 9", "", "--json --program-timeout 100");
  expect_finding(failed,
                 R"({"passed":false,"counterexample":{"kind":"crash","input":"0\n","expected":"Bob","actual":"",)"
                 R"("judged_by":"search","cases":1,"failing_case":1,"detail":"exit status 9","error":null,)"
                 R"("summary":"The solution crashes with exit status 9.","quote":"  oops",)",
                 "0\n");
  EXPECT_TRUE(failed.out.ends_with("\"claim_was_set_aside\":false,\"warning\":null}\n")) << failed;
}

TEST_F(ProgramCheck, ShowsStateLeftBetweenCases) {
  const Ran ran = check_script("read t; sum=0; while read n; do sum=$((sum + n)); say $sum; done", "CASES = True\n");
  expect_finding(ran, "The solution gives a wrong answer. It takes several cases", "2\n1\n0\n");
}

TEST_F(ProgramCheck, NumbersTheCasesOfEachRun) {
  constexpr std::string_view kRules =
      "CASES = True\ndef answer(value, n): return f'Case #{case_number()}: ' + ('Alice' if value > 0 else 'Bob')\n";
  EXPECT_EQ(check_script("read t; k=0; while read n; do k=$((k + 1)); echo Case \\#$k: $(say $n); done", kRules).status,
            0);
  expect_finding(check_script("read t; while read n; do echo Case \\#1: $(say $n); done", kRules), "The solution gives",
                 "2\n0\n0\n");
}

TEST_F(ProgramCheck, RefusesAProgramThatCannotStart) {
  const Ran ran = shell("whowins check nim --program ./absent");
  EXPECT_EQ(ran, refuses("whowins: error: cannot run './absent': No such file or directory\n"));
}

constexpr std::string_view kListSurvivors =
    "; for pid in $(cat pids); do [ -e /proc/$pid ] && echo alive; done; test -s pids";

TEST_F(ProgramCheck, LeavesNoProcessBehind) {
  prepare("setsid sleep 200 & echo $! >> pids; echo nobody");
  EXPECT_EQ(shell(concat("whowins check my.game --program 'sh my.sh' >/dev/null", kListSurvivors)), prints(""));
}

TEST_F(ProgramCheck, LeavesNoProcessBehindWhenInterrupted) {
  prepare("setsid sleep 200 & echo $! $$ >> pids; kill -INT $PPID; sleep 200");
  EXPECT_EQ(shell(concat("trap : INT; env --default-signal=INT whowins check my.game --program 'sh my.sh'; echo $?",
                         kListSurvivors))
                .out,
            "130\n");
}

TEST_F(ProgramCheck, GenAddsATestThatKills) {
  prepare("read n; say $((n == 17 ? 0 : n))");
  const Ran ran = shell("whowins gen my.game --kill 'sh my.sh' --kill 'whowins solve my.game' --program-timeout 100");
  EXPECT_NE(ran.out.find("No test was found that breaks 'whowins solve my.game'"), std::string::npos) << ran;
  EXPECT_EQ(shell("cat tests/*-kill.in tests/*-kill.out"), prints("17\nAlice\n"));
}

TEST_F(ProgramCheck, GenRepeatsWithItsSeedAndOverwritesNothing) {
  prepare("");
  EXPECT_EQ(shell("for out in a b; do whowins gen my.game --out $out --seed 5; done >/dev/null; diff -r a b"),
            prints(""));
  const Ran again = shell("rm a/01-* b/01-*; whowins gen my.game --out a --seed 6");
  EXPECT_EQ(again.status, 2);
  EXPECT_NE(again.err.find("exists, so nothing was written"), std::string::npos) << again;
  EXPECT_EQ(shell("diff -r a b"), prints(""));
}

TEST_F(ProgramCheck, GenReportsInJson) {
  prepare("echo Bob");
  const Ran ran =
      shell("whowins gen my.game --json --kill 'sh my.sh' --program-timeout 100 && test -s tests/*-kill.in");
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_TRUE(ran.out.starts_with(
      R"({"folder":"tests","tests":[{"name":"01-smallest","kind":"smallest","input_bytes":2,"output_bytes":4},)"))
      << ran;
  EXPECT_NE(ran.out.find(R"(-kill","report":{"passed":false,)"), std::string::npos) << ran;
  EXPECT_NE(ran.out.find(R"("large_tests":"no_known_solution","value_limit":null,)"), std::string::npos) << ran;
}

TEST(Gen, ReturnsTheTestsAsData) {
  const Game game = Game::from_source(concat(kTakeTwo, "def claim(n): return ALICE\n"));
  const TestSet set = generate_tests(game, {{right_up_to_six({"Bob"})}});
  for (const TestFile& test : set.tests) EXPECT_EQ(solved(game, test.input), test.output) << test.name;

  const TestFile& kill = set.tests.at(set.kills.at(0).test.value());
  EXPECT_EQ(kill.kind, TestKind::kill);
  EXPECT_EQ(kill.input, "7\n");
  EXPECT_EQ(set.large_tests, LargeTests::known_solution_refuted);
  EXPECT_FALSE(set.was_cut_short);
}

TEST(Gen, NotesThatTheDeadlineHasStoppedIt) {
  const Game game = Game::from_source("def start(): return read(0, 10**9)\ndef move(n): lose()\n");
  commands::check::VettedTestbed testbed(game, {}, Seconds(0), commands::check::Answering::by_search_alone);
  EXPECT_FALSE(testbed.deadline().has_stopped_work());
  EXPECT_EQ(error_of([&] { return commands::gen::make_tests(testbed, 1); }).kind(), ErrorKind::limit);
  EXPECT_TRUE(testbed.deadline().has_stopped_work());
}

TEST(Gen, RefusesAWrongCanonicalForm) {
  const Scratch scratch;
  scratch.write("my.game", concat(kTakeTwo, "def canonical(n): return n % 4\n"));
  for (const std::string_view command : {"gen", "discover --timeout 250"}) {
    const Ran ran = scratch.run(concat("whowins ", command, " my.game"));
    EXPECT_EQ(ran.status, 2) << ran;
    EXPECT_TRUE(ran.err.starts_with("my.game: error: canonical() merges")) << ran;
    EXPECT_TRUE(ran.err.ends_with("hint: find the input with 'whowins check'\n")) << ran;
  }
}

TEST(Gen, WritesBalancedTestsUpToTheLimits) {
  const Scratch scratch;
  scratch.write("my.game",
                "CASES = True\ndef start(): return len(read_list(read(1, 3000), 1, 99))\n"
                "def move(n): return choose(range(max(n - 2, 0), n))\ndef claim(n): return ALICE if n % 3 else BOB\n");
  ASSERT_EQ(scratch.run("whowins gen my.game").status, 0);
  EXPECT_EQ(scratch.run("for t in tests/*.in; do whowins solve my.game $t | cmp - ${t%in}out; done"), prints(""));
  EXPECT_EQ(scratch.run("for t in tests/*-maximum.in; do head -2 $t | xargs; done | sort -u"),
            prints("1 2999\n1 3000\n"));
  const auto wins = [&](std::string_view who) {
    return std::stoi(scratch.run(concat("cat tests/*.out | grep -c ", who)).out);
  };
  EXPECT_GT(wins("Bob"), 30);
  EXPECT_LE(std::abs(wins("Alice") - wins("Bob")), wins("Bob") / 4);
}

}  // namespace
}  // namespace whowins::test
