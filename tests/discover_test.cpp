#include <gtest/gtest.h>

#include <whowins/whowins.hpp>

#include "base/text.hpp"
#include "commands/check/protocol.hpp"
#include "commands/discover/discoverer.hpp"
#include "load/access.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

// The limits are small, so that every input is soon tried, and the outcome does not depend on the machine's speed.
struct Discoverable {
  std::string_view name;
  std::string_view rules;
  std::string_view input;
  std::string_view answers;
};

class Discover : public testing::TestWithParam<Discoverable> {};

TEST_P(Discover, PrintsAClaimThatCanBeAppended) {
  const Scratch scratch;
  scratch.write("my.game", GetParam().rules);
  const Ran found = scratch.run("whowins discover my.game --timeout 200");
  ASSERT_EQ(found.status, 0) << found;
  EXPECT_TRUE(found.out.starts_with("\n# A conjecture")) << found;
  scratch.write("my.game", concat(GetParam().rules, found.out));
  EXPECT_EQ(scratch.run("whowins check my.game --timeout 200").status, 0) << found;
  EXPECT_EQ(scratch.run("whowins solve my.game --by claim --cases", GetParam().input),
            prints(std::string(GetParam().answers)));
}

INSTANTIATE_TEST_SUITE_P(
    Games, Discover,
    testing::Values(
        Discoverable{"OverAWrongClaim",
                     "def start(): return read(0, 300)\ndef move(n): return n - choose(range(1, min(n, 3) "
                     "+ 1))\ndef claim(n): return BOB\n",
                     "2 8 9", "Bob\nAlice\n"},
        Discoverable{"SumOfParts",
                     "def start(): return read_list(read(1, 2), 0, 20), read(1, 4)\n"
                     "def part_move(heap, k): return [heap - choose(range(1, min(heap, k) + 1))]\n",
                     "2  2 5 1 3  2 5 1 4", "Bob\nAlice\n"},
        Discoverable{"Word",
                     "WORDS = 'L', 'R'\ndef start(): return read_word('xy', 1, 7)\n"
                     "def move(s):\n    i = choose(range(len(s)))\n    require(s[i] == ('x' if turn() == "
                     "ALICE else 'y'))\n    return s[:i] + s[i + 1:]\n",
                     "2 xyx xxyy", "L\nR\n"},
        Discoverable{"NumberAsTheAnswer",
                     "def start(): return read(0, 90)\ndef move(n):\n    require(n > 0)\n    score(turn() "
                     "== ALICE)\n    return n - 1\n"
                     "def answer(value, n): return value\n",
                     "2 7 8", "4\n4\n"},
        Discoverable{"NumberedCases",
                     "def start(): return read(0, 90)\ndef move(sum): return sum - choose(range(1, min(sum, 2) + 1))\n"
                     "def answer(value, n): return f'Case {case_number()}: {value}'\n",
                     "2 7 9", "Case 1: 1\nCase 2: -1\n"},
        Discoverable{"SumWithAnAnswer",
                     "def start(): return read_list(read(1, 2), 0, 15)\n"
                     "def part_move(heap): return [choose(range(max(heap - 2, 0), heap))]\n"
                     "def answer(value, heaps): return f'{case_number()}) {value > 0}'\n",
                     "2  2 4 7  1 5", "1) False\n2) True\n"},
        Discoverable{"TruthAsTheAnswer",
                     "def start(): return read(0, 1) == 1\ndef move(flag): finish(7 * flag)\n"
                     "def answer(value, flag): return value // 7\n",
                     "2 0 1", "0\n1\n"},
        Discoverable{"ValueForTheAnswer",
                     "def start(): return read(0, 60)\ndef move(n): finish(n // 2)\n"
                     "def answer(value, n): return 'x' * value + '.'\n",
                     "2 1 7", ".\nxxx.\n"}),
    [](const auto& game) { return std::string(game.param.name); });

TEST(Discovery, FindsTheFormulaThatTheReadmeShows) {
  // The public call ties its steps to its timeout. This takes a fifth of them, however slow the machine is.
  const Game game = Game::from_source(concat(Game::named("chocolate").source(), "def claim(*_): return 0\n"));
  commands::check::VettedTestbed testbed(game, {}, Seconds(280), commands::check::Answering::by_search_alone);
  const Discovery found = commands::discover::find_formula(detail::Access::of(game).program(), testbed, 1, 0.2);
  ASSERT_EQ(found.end, DiscoveryEnd::found);
  EXPECT_NE(read_file(source_root() / "README.md").find(concat("```python\n", found.claim, "```")), std::string::npos)
      << found.claim;
  EXPECT_GT(found.inputs.exhaustive.count, 0U);
}

TEST(Discovery, DropsTheMeasuresThatFail) {
  // Some measures fail on the empty list, the helper fails on 0, and the parameter hides a built-in.
  const Game game = Game::from_source(
      "def share(n): return 6 // n\ndef start(): return read_list(read(0, 3), 0, 3)\n"
      "def move(max): finish(ALICE if sum(max) % 2 == share(6) else BOB)\n");
  EXPECT_EQ(discover(game, {.timeout = Seconds(200)}).claim,
            "def claim(max):\n    return ALICE if sum(max) % 2 == 1 else BOB\n");
}

TEST(Discovery, TakesTheVariablesOfTheInputWhereThePositionHidesThem) {
  const Game game = Game::from_source(
      "def start():\n    n, unused = read(1, 30), read(0, 1)\n    return [0] * (n * n + n)\n"
      "def move(cells): finish(isqrt(len(cells)) % 3 - 1)\n"
      "def answer(value, cells): return value + 1\n");
  EXPECT_EQ(discover(game, {.timeout = Seconds(200)}).claim, "def claim(*, n):\n    return n % 3\n");
}

// Several short formulas fit the five inputs that do not overflow.
TEST(Discovery, BelievesNoFormulaThatAFewInputsCannotSupport) {
  const Game game = Game::from_source(
      "def start(): return read(1, 6)\n"
      "def move(n): finish([BOB, DRAW, BOB, ALICE, BOB][n - 1] if n < 6 else n << 62)\n");
  EXPECT_EQ(discover(game, {.timeout = Seconds(0.5)}).claim, "");
}

TEST(Discovery, DoesNotTakeAFewWinsForARule) {
  const Game game =
      Game::from_source("def start(): return read(1, 20)\ndef move(n): finish(ALICE if n < 8 else n << 62)\n");
  EXPECT_EQ(discover(game, {.timeout = Seconds(0.5)}).claim, "");
}

TEST(Discovery, ReportsInJson) {
  const Scratch scratch;
  scratch.write("my.game", "def start(): return read(0, 40)\ndef move(n): return choose(range(max(n - 2, 0), n))\n");
  const Ran ran = scratch.run("whowins discover my.game --json --timeout 200");
  EXPECT_EQ(ran.status, 0);
  EXPECT_EQ(ran.err, "");
  EXPECT_TRUE(
      ran.out.starts_with(R"({"end":"found","claim":"def claim(n):\n    return ALICE if n % 3 != 0 else BOB\n",)"
                          R"("inputs":{"exhaustive":{"count":41,)"))
      << ran;
}

TEST(Discovery, SaysThatNoInputIsValid) {
  const Scratch scratch;
  scratch.write("my.game", "def start():\n    require(read(0, 9) > 9)\n    return 0\ndef move(n): lose()\n");
  const Ran ran = scratch.run("whowins discover my.game --json --timeout 200");
  EXPECT_EQ(ran.status, 1);
  EXPECT_TRUE(ran.out.starts_with(R"({"end":"nothing_solved","claim":null,)")) << ran;
}

// No formula fits this game, so the result is the same wherever the time limit stops the search.
TEST(DiscoverFailure, PointsToTheTableAndTheSearch) {
  const Scratch scratch;
  scratch.write(
      "my.game",
      "def start(): return read(0, 10**6)\ndef move(n): finish(ALICE if pow(3, n * n, 1000003) % 2 else BOB)\n");
  const Ran ran = scratch.run("whowins discover my.game --timeout 0.3");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.out, "");
  EXPECT_NE(ran.err.find("table"), std::string::npos) << ran;
  EXPECT_NE(ran.err.find("export"), std::string::npos) << ran;
}

}  // namespace
}  // namespace whowins::test
