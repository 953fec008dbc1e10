// What `check`, `gen` and `play` make of several right answers, claims on the input, limits on cases and endless play.
#include <algorithm>
#include <sstream>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/shell.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

// Every check here ends at a finding or at the last input, long before this.
const Options kWithAmpleTime{.timeout = Seconds(250)};

// It asks for any winning move, or for several. So one right output may be the start of another.
constexpr std::string_view kAnyWinningMove = R"(
CASES = True
def start(): return read(1, 40)
def move(n): return n - choose([take for take in (1, 2, 4) if take <= n])
def answer(value, n):
    if value < 0: return "lose"
    after = move(n)
    require(value_of(after, mover=BOB) > 0)
    return [n - after] * choose([1, 2])
)";

Solution taking(const std::function<std::string(Int)>& answer) {
  return [answer](std::string_view file) {
    std::istringstream in{std::string(file)};
    Int n = 0;
    std::string output;
    for (in >> n; in >> n;) output += (n % 3 == 0 ? "lose" : answer(n)) + '\n';
    return output;
  };
}

std::string largest_winning_move(Int n) { return concat(n % 3 == 1 && n >= 4 ? 4 : n % 3); }

TEST(SeveralAnswers, AnyRightOnePassesAndNoOtherDoes) {
  const Game game = Game::from_source(kAnyWinningMove);
  EXPECT_FALSE(check(game, taking(largest_winning_move), kWithAmpleTime).counterexample);
  const auto sometimes_twice = [](Int n) { return n % 2 == 0 ? concat(n % 3, ' ', n % 3) : concat(n % 3); };
  EXPECT_FALSE(check(game, taking(sometimes_twice), kWithAmpleTime).counterexample);

  const auto wrong_at_7 = [](Int n) { return concat(n == 7 ? 2 : n % 3); };
  const Counterexample found = check(game, taking(wrong_at_7), kWithAmpleTime).counterexample.value();
  EXPECT_EQ(found.input, "1\n7\n");
  EXPECT_EQ(found.other_right_answers, 3U);
}

TEST(SeveralAnswers, AClaimThatGivesOnlyOneIsRightButJudgesNobody) {
  const Game game =
      Game::from_source(concat(kAnyWinningMove, "def claim(n): return 4 if n == 4 else n % 3 or 'lose'\n"));
  EXPECT_FALSE(check(game, kWithAmpleTime).counterexample);

  const CheckReport report = check(game, taking(largest_winning_move), kWithAmpleTime);
  EXPECT_FALSE(report.counterexample);
  EXPECT_TRUE(report.claim_was_set_aside);
  EXPECT_NE(report.coverage.find("does not list the right answers"), std::string::npos) << report.coverage;
  EXPECT_EQ(report.by_known_solution, 0U);
}

TEST(SeveralAnswers, GenSaysThatTheJudgeNeedsAChecker) {
  EXPECT_TRUE(generate_tests(Game::from_source(kAnyWinningMove)).needs_checker);
  EXPECT_FALSE(
      generate_tests(Game::from_source("def start(): return read(0, 3)\ndef move(n): return choose(range(n))\n"))
          .needs_checker);
}

constexpr std::string_view kLimitedCases = R"(
CASES = 3, 6
def start():
    n = read(1, 20)
    limit_sum(n, 25)
    return n + len(read_choice(["up", "up to", "up to two", "way  down", "down"]))
def move(n): return n - choose(range(1, min(n, 2) + 1))
)";

TEST(LimitsOnCases, HoldForEveryTestAndForEveryRun) {
  const Game game = Game::from_source(kLimitedCases);
  const TestSet set = generate_tests(game);
  ASSERT_GT(set.tests.size(), 3U);
  for (const TestFile& test : set.tests) EXPECT_EQ(solved(game, test.input), test.output) << test.input;

  // A run on an input that is not valid would throw, and so be a finding. Only two of the choices can be read back.
  const CheckReport report =
      check(game, [&](std::string_view file) { return solved(game, std::string(file)); }, kWithAmpleTime);
  EXPECT_FALSE(report.counterexample);
  EXPECT_EQ(report.searched, 40U);

  const auto never_alice = [&](std::string_view file) {
    std::string output;
    for (std::size_t k = solve(game, Input::text(std::string(file))).size(); k > 0; --k) output += "Bob\n";
    return output;
  };
  const Counterexample found = check(game, never_alice, kWithAmpleTime).counterexample.value();
  EXPECT_EQ(found.cases, 3U);
  EXPECT_EQ(found.summary, "The solution gives a wrong answer.");
}

TEST(LimitsOnCases, ACaseThatFitsNoFileIsNotCounted) {
  const Game game = Game::from_source(R"(
CASES = 3, 5
def start():
    n = read(2, 1000)
    limit_sum(n, 12)
    return n
def move(n): return choose(range(n))
)");
  const auto right = [&](std::string_view file) { return solved(game, std::string(file)); };
  EXPECT_EQ(check(game, right, kWithAmpleTime).searched, 7U);
}

TEST(ChoicesOfSeveralWords, MayBePastedAsAQuotedList) {
  const Game game = Game::from_source(R"(
def start(): return [read_choice(["to head", "to tail", "to"]) for _ in range(read(1, 9))]
def move(steps): return choose([steps][:0])
def answer(value, steps): return "|".join(steps)
)");
  EXPECT_EQ(solved(game, R"(["to tail", "to", "to head"])"), "to tail|to|to head\n");
}

TEST(ClaimOnTheInput, ExplainsACaseWhosePositionCannotBeBuilt) {
  const Game game = Game::from_source(R"(
from math import factorial
CASES = True
def start():
    n = read(1, 100)
    return factorial(n)
def move(x): return choose(range(x))
def claim(*, n): return ALICE
)");
  const std::vector<Explanation> all = explain(game, Input::text("2  3 100"), {.method = Method::claim});
  EXPECT_EQ(all.at(0).line.size(), 1U);
  EXPECT_FALSE(all.at(1).position);
  EXPECT_EQ(all.at(1).winner, Winner::alice);
}

TEST(ClaimOnTheInput, JudgesInputsWhosePositionCannotBeBuilt) {
  const Game game = Game::from_source(R"(
def start():
    n = read(1, 10**9)
    return [0] * n
def move(cells):
    require(cells)
    return cells[1:]
def claim(*, n): return ALICE if n % 2 else BOB
)");
  const auto overflows = [](std::string_view file) {
    const Int n = std::stoll(std::string(file));
    return std::string(n % 2 == 1 && n < 50'000'000 ? "Alice" : "Bob");
  };
  const Counterexample found =
      check(game, overflows, {.timeout = Seconds(250), .max_memory = 64 << 20}).counterexample.value();
  EXPECT_GE(std::stoll(found.input), 50'000'000);
  EXPECT_EQ(found.judged_by, Method::claim);
}

TEST(EndlessPlay, IsExplainedAndPlayedForItsPayoff) {
  const Scratch scratch;
  scratch.write("in", "");
  scratch.write("stall.game", R"(
def start():
    endless(BOB)
    return 0
def move(n):
    if turn() == BOB:
        set_turn(BOB)
        if choose([False, True]): lose()
    return 1
)");
  EXPECT_NE(scratch.run("whowins explain stall.game in")
                .out.find("Alice cannot force a better end, so play goes on for ever"),
            std::string::npos);
  EXPECT_NE(scratch.run("whowins play stall.game in", "1\n").out.find("That goes on for ever, so you lose."),
            std::string::npos);
}

}  // namespace
}  // namespace whowins::test
