// That a pass means exactly what it says, and that a right solution is never accused.
#include <atomic>
#include <set>
#include <sstream>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "commands/check/comparison.hpp"
#include "commands/gen/test_set.hpp"
#include "support/errors.hpp"
#include "support/shell.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

// Every check here ends at a finding or at the last input, long before this.
constexpr Seconds kAmpleTime{250};

constexpr std::string_view kHundredHeaps = R"(
CASES = True
def start(): return read(1, 100)
def move(n): return choose(range(max(n - 2, 0), n))
)";

std::vector<Int> heaps_in(std::string_view file) {
  std::istringstream in{std::string(file)};
  const std::vector<Int> numbers{std::istream_iterator<Int>(in), std::istream_iterator<Int>()};
  return {numbers.begin() + 1, numbers.end()};
}

CheckReport check_with(std::string_view rules, const ProgramRunner& program) {
  return check_program(Game::from_source(rules), program, {.threads = 4, .timeout = kAmpleTime});
}

// A solution that has time for only three large heaps in a run, and is wrong on one heap. Its time limit is
// 0, so that its cases never count as quick one by one.
ProgramRunner slow_solution(Int wrong_on, std::set<Int>& answered) {
  return {.run = [&answered, wrong_on](const RunRequest& request) -> RunResult {
            const std::vector<Int> heaps = heaps_in(request.input);
            if (std::ranges::count_if(heaps, [](Int n) { return n > 20; }) > 3) return {.end = RunEnd::timed_out};
            RunResult reply;
            for (const Int n : heaps) reply.output += (n % 3 != 0) != (n == wrong_on) ? "Alice\n" : "Bob\n";
            answered.insert(heaps.begin(), heaps.end());
            return reply;
          },
          .time_limit = Seconds(0)};
}

TEST(Verdicts, NoInputIsLostWithASlowRun) {
  std::set<Int> answered;
  EXPECT_EQ(check_with(kHundredHeaps, slow_solution(0, answered)).coverage,
            "Compared with exact search: all 100 valid inputs.");
  EXPECT_EQ(answered.size(), 100U);
  for (Int wrong_on = 1; wrong_on <= 100; ++wrong_on) {
    EXPECT_EQ(check_with(kHundredHeaps, slow_solution(wrong_on, answered)).counterexample.value().input,
              concat("1\n", wrong_on, '\n'));
  }
}

TEST(VerdictsUnderThreads, ARunThatIsSlowOnlyBesideOthersIsNoFinding) {
  std::atomic<bool> was_starved = false;
  const auto run = [&](const RunRequest& request) -> RunResult {
    if (!was_starved.exchange(true)) return {.end = RunEnd::timed_out};
    RunResult reply;
    for (const Int n : heaps_in(request.input)) reply.output += n % 3 != 0 ? "Alice\n" : "Bob\n";
    return reply;
  };
  const CheckReport report = check_with(kHundredHeaps, {.run = run, .is_thread_safe = true});
  EXPECT_FALSE(report.counterexample);
  EXPECT_EQ(report.searched, 100U);
}

CheckReport check_claim_of(std::string_view rules, const Options& options = {.timeout = kAmpleTime}) {
  return check(Game::from_source(rules), options);
}

TEST(Verdicts, BothEndsOfTheRangeOfIntsAreTried) {
  const auto wrong_at = [](std::string_view lo, std::string_view hi, std::string_view end) {
    return check_claim_of(concat("LO = -9223372036854775807 - 1\nHI = 9223372036854775807\ndef start(): return read(",
                                 lo, ", ", hi, ")\ndef move(n): lose()\ndef claim(n): return ALICE if n == ", end,
                                 " else BOB"))
        .counterexample.value()
        .input;
  };
  EXPECT_EQ(wrong_at("LO", "LO + 3", "LO"), concat(kIntMin, '\n'));
  EXPECT_EQ(wrong_at("HI - 3", "HI", "HI"), concat(kIntMax, '\n'));
  EXPECT_EQ(wrong_at("LO", "HI", "LO"), concat(kIntMin, '\n'));
  EXPECT_EQ(wrong_at("LO", "HI", "HI"), concat(kIntMax, '\n'));
}

TEST(Verdicts, AnInputIsCountedOnceHoweverItCanBeChosen) {
  EXPECT_EQ(
      check_claim_of("def start(): return read_choice(['a', 'b', 'a'])\ndef move(s): lose()\ndef claim(s): return BOB")
          .coverage,
      "Compared with exact search: all 2 valid inputs.");
}

TEST(Verdicts, AClaimIsNotBlamedForOurMemoryLimit) {
  const Game game = Game::from_source(
      "def start(): return read(0, 9)\ndef move(n): lose()\n"
      "def claim(n): return -len([0] * (10**7 if n == 5 else 1))");
  oracle::Testbed testbed(detail::Access::of(game).setup(), {.max_memory = 16 << 20}, std::nullopt);
  const CheckReport report = report_of(commands::check::check_claim(testbed, 1, 10));
  EXPECT_EQ(report.inputs.skipped.too_hard, 1U);
  EXPECT_FALSE(report.counterexample);
  EXPECT_EQ(report.coverage.find("valid inputs"), std::string::npos) << report.coverage;
}

constexpr std::string_view kNumberedCases = R"(
CASES = True
def start(): return read(0, 1)
def move(n): return choose(range(n))
def answer(value, n): return f"Case #{case_number()}: {value}"
)";

TEST(Verdicts, AClaimIsTriedUnderEveryCaseNumber) {
  const auto claim = [](std::string_view number) {
    return check_claim_of(concat(kNumberedCases, "def claim(n): return f'Case #{", number, "}: {2 * n - 1}'"));
  };
  EXPECT_EQ(claim("1").counterexample.value().input, "2\n0\n0\n");
  EXPECT_EQ(heaps_in(claim("case_number() % 50").counterexample.value().input).size(), 50U);
  EXPECT_EQ(claim("case_number()").coverage,
            "Compared with exact search: all 2 valid inputs. Some were also tried later in a file, up to case 100.");
}

// A case that does not set the largest take keeps that of the case before.
constexpr std::string_view kCarriedTake = R"(
CASES = True
most = 1
def start():
    global most
    n = read(0, 12)
    if n == 7:
        most = 2
    return n
def move(n): return n - choose(range(1, min(n, most) + 1))
)";

TEST(Verdicts, AConstantIsCarriedOverAsTheJudgeWouldRunIt) {
  EXPECT_FALSE(
      check_claim_of(concat(kCarriedTake, "def claim(n): return ALICE if n % (most + 1) else BOB")).counterexample);
  const Counterexample found =
      check_claim_of(concat(kCarriedTake, "def claim(n): return ALICE if n % 2 else BOB")).counterexample.value();
  EXPECT_EQ(found.input + found.expected, "2\n7\n2\nAlice\nAlice");

  const Game game = Game::from_source(kCarriedTake);
  const Solution right = [&](std::string_view file) { return solved(game, std::string(file), {.threads = 1}); };
  EXPECT_FALSE(check(game, right, {.timeout = kAmpleTime}).counterexample);
}

TEST(Verdicts, AnInputThatIsValidOnlyAfterAnotherIsTried) {
  constexpr std::string_view kRules = R"(
CASES = True
last = 0
def start():
    global last
    last = read(1, last + 2)
    return last
def move(n): lose()
)";
  EXPECT_EQ(
      check_claim_of(concat(kRules, "def claim(n): return ALICE if n == 3 else BOB")).counterexample.value().input,
      "2\n1\n3\n");
  EXPECT_TRUE(check_claim_of(concat(kRules, "def claim(n): return BOB"))
                  .coverage.starts_with("Compared with exact search: all 2 valid inputs that a file can start with."));
}

TEST(Verdicts, AnInputIsNotCountedBothAsSearchedAndAsClaimed) {
  const Game game = Game::from_source(
      "def start(): return read(1, 300)\ndef move(n): return choose(range(n))\ndef claim(n): return ALICE");
  const CheckReport report = check(game, [](std::string_view) { return "Alice"; }, {.timeout = kAmpleTime});
  EXPECT_EQ(report.searched + report.by_known_solution, 300U);
}

TEST(Verdicts, EveryTestGivesItsOwnOutput) {
  constexpr std::string_view kRisingHeaps = R"(
CASES = "eof"
last = 0
def start():
    global last
    last = read(last, 30)
    return last
def move(n): return choose(range(max(n - 2, 0), n))
def answer(value, n): return "" if value < 0 else f" {case_number()}\n{n}"
)";
  // This claim holds far past the inputs on which it is vetted, but not as far as search reaches.
  constexpr std::string_view kWrongWhenLarge = R"(
def start(): return read(0, 10**9) // 1000
def move(n): return choose([n // 2] * min(n, 1))
def claim(n): return ALICE if n.bit_length() % 2 or n > 999_000 else BOB
)";
  constexpr std::string_view kEndsOnARepeat = R"(
CASES = "eof"
last = 0
def start():
    global last
    n = read(0, 30)
    if n == last: stop()
    last = n
    return n
def move(n): return choose(range(max(n - 2, 0), n))
)";
  constexpr std::string_view kOverflowsWhenLarge = R"(
def start(): return read(1, 100)
def move(n): return choose(range(min(n, 2**n)))
def claim(n): return ALICE
)";
  for (const std::string_view rules :
       {kCarriedTake, kNumberedCases, kRisingHeaps, kWrongWhenLarge, kEndsOnARepeat, kOverflowsWhenLarge}) {
    const Game game = Game::from_source(rules);
    // The claim is not vetted, so that only the making of the tests can refute it.
    oracle::Testbed testbed(detail::Access::of(game).setup(), {}, std::nullopt);
    testbed.oracle().trust_claim(game::Ways::all);
    const std::vector<TestFile> tests = commands::gen::make_tests(testbed, 1).tests;
    EXPECT_FALSE(tests.empty());
    for (const TestFile& test : tests) EXPECT_EQ(solved(game, test.input), test.output) << rules << test.input;
  }
}

// 21! does not fit in 64 bits.
std::string factorial_game(std::string_view in_start, std::string_view in_move, Int least = 1) {
  return concat("def factorial(n): return 1 if n == 0 else n * factorial(n - 1)\ndef start():\n    n = read(", least,
                ", 30)\n    ", in_start, "\n    return n\ndef move(n):\n    ", in_move,
                "\n    return choose(range(n))\ndef claim(n): return ALICE\n");
}

TEST(Verdicts, AnOverflowSkipsItsInputAndIsCounted) {
  for (const bool in_start : {true, false}) {
    const Scratch scratch;
    const auto game = [&](Int least) {
      return factorial_game(in_start ? "factorial(n)" : "pass", in_start ? "pass" : "factorial(n)", least);
    };
    scratch.write("some.game", game(1));
    scratch.write("all.game", game(21));
    for (const std::string_view command : {"check", "table", "discover", "gen"}) {
      const Ran some = scratch.run(concat("whowins ", command, " some.game --timeout 60 2>&1 | tr '\\n' ' '"));
      EXPECT_NE(some.out.find("Skipped for an overflow in the rules: 10 inputs, the first at some.game:1:"),
                std::string::npos)
          << command << some;
      const Ran all = scratch.run(concat("whowins ", command, " all.game --timeout 60"));
      EXPECT_TRUE(all.status == 2 && all.err.find("error: overflow: 21 * ") != std::string::npos) << command << all;
    }
    const CheckReport report = check_claim_of(game(1));
    EXPECT_EQ(report.searched, 20U);
    EXPECT_EQ(report.skipped, 10U);
    EXPECT_EQ(report.inputs.skipped.overflowed, 10U);
    EXPECT_EQ(report.inputs.skipped.first_overflow.line, 1U);
    EXPECT_EQ(report.coverage.find("valid inputs"), std::string::npos) << report.coverage;
  }
}

TEST(Verdicts, AnyOtherFaultInTheRulesIsStillAnError) {
  const Error error = error_of([] { return check_claim_of(factorial_game("pass", "1 // (n - 4)")); });
  EXPECT_TRUE(error.message().starts_with("division by zero") && error.message().ends_with("input: '4'"))
      << error.what();
}

}  // namespace
}  // namespace whowins::test
