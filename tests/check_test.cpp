// `check` on claims, callables and outside programs, and `gen`.
#include <algorithm>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "commands/check/check.hpp"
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

class KnownSolution : public testing::TestWithParam<std::string> {};

TEST_P(KnownSolution, PassesAShortCheck) {
  const search::Setup setup = detail::Access::of(Game::named(GetParam())).setup();
  analysis::Oracle judge(setup, {}, std::nullopt);
  EXPECT_FALSE(refute_canonical(judge, setup.make_rules));
  const CheckReport report = check_claim(judge, 1, 100).report;
  EXPECT_EQ(report.counterexample.value_or(Counterexample()).input, "");
  EXPECT_GE(report.searched, 8U);
}

INSTANTIATE_TEST_SUITE_P(Games, KnownSolution, testing::ValuesIn(games_with_claims()),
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
    EXPECT_TRUE(check(game, {.timeout = kNoHurry}).counterexample.value().problem.starts_with("canonical()")) << form;
  }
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
  EXPECT_TRUE(report.coverage.ends_with("set aside."));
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
  const auto run = [&](std::string_view input, std::size_t) -> analysis::Reply {
    if (input.find("29") != std::string_view::npos) return {.failure = "hangs.", .timed_out = true};
    return {solved(game, std::string(input))};
  };
  analysis::Oracle judge(detail::Access::of(game).setup(), {}, std::nullopt);
  EXPECT_EQ(check_answerer(judge, {run}, 1).report.counterexample.value().input, "29\n");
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
