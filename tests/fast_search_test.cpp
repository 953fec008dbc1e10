// The tabulations and the ordering of moves, against the plain search.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/random.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

struct Shape {
  std::string_view name;
  // The position that `start` makes of its list `a`, and the parameters of `move`.
  std::string_view first;
  std::string_view parameters;
  // It calls `gain(points)`, which counts only where the game is played for points.
  std::string_view body;
  std::string_view extra;
  bool is_tabulated = true;
};

const std::vector<Shape> kShapes{
    {"one int", "sum(abs(x) for x in a)", "n", "k = choose([1, 3, 4]); require(k <= n); gain(k * k - 5); return n - k"},
    {"negative ints", "len(a), -a[0]", "left, x",
     "require(left); d = choose([-7, 2]); gain(x % 5); return left - 1, x + d"},
    {"sparse ints", "10**15 + a[0]", "n", "d = choose([20, 30, 700]); require(n >= d); gain(n % 11); return n // d"},
    {"large points", "len(a)", "n",
     "k = choose([1, 2]); require(k <= n); gain(10**(2 * n) * (k * 2 - 3)); return n - k"},
    {"nested tuples", "(len(a), abs(a[0])), False", "pair, flag",
     "x, y = pair; require(x); gain(y); return choose([((x - 1, y), flag), ((x - 1, y // 2), not flag)])"},
    {"None", "len(a), None", "n, last",
     "k = choose([-1, 1, 2]); require(k != last and abs(k) <= n); gain(k); return n - abs(k), k"},
    {"extra moves", "len(a) * 2", "n",
     "k = choose([1, 2]); require(k <= n); gain(n % 4)\n  if n % 3 == 0: set_turn(turn())\n  return n - k"},
    {"endings", "len(a) * 3", "n", "k = choose([2, 3]); gain(k)\n  if n < k: finish(n * 3 - 2)\n  return n - k"},
    {"a result", "len(a), a[0]", "n, x", "require(n); gain(1); return n - 1, x + choose([1, 2, 4]) * n",
     "def result(n, x): return x % 7 - 3\n"},
    {"a canonical form", "abs(a[0]), len(a)", "x, y",
     "k = choose(range(1, 4)); gain(k); x, y = choose([(x - k, y), (x, y - k)]); require(min(x, y) >= 0); return x, y",
     "def canonical(x, y): return min(x, y), max(x, y)\n"},
    {"many unknown moves", "-1 - abs(a[0])", "n",
     "require(n < 0); k = choose([k for k in range(-20 * n) if k % 3]); gain(k * 7 % 31)\n"
     "  if k % 17 == 16: lose()\n  return k",
     "def result(n): return turn() if n < 150 else -turn()\n"},
    {"popping the ends", "a", "a", "require(a); gain(a.pop(choose([0, -1]))); return a"},
    {"slices", "a, 1", "a, m",
     "k = choose(range(1, 2 * m + 1)); require(k <= len(a)); gain(sum(a[:k])); return a[k:], max(m, k)"},
    {"deleting", "a", "a",
     "require(len(a) > 1); gain(a[0])\n  if choose([True, False]): del a[:2]\n  else: del a[-1]\n  return a"},
    {"popping before a choice", "a", "a",
     "require(len(a) > 1); x = a.pop(); gain(x * choose([1, -2])); b = a[:]; b[0] = 9; return a"},
    {"a string", "''.join('ab'[x % 2] for x in a)", "s",
     "require(s); gain(ord(s[0]) % 2); return choose([s[1:], s[:-1], s[2:-1]])"},
    {"a list of pairs", "list(enumerate(a))", "a", "require(a); k, x = a.pop(choose([0, -1])); gain(k * x); return a"},
    {"two lists", "a[:3], a[3:]", "a, b", "row = choose([a, b]); require(row); gain(row.pop()); return a, b"},
    {"a few piles", "[abs(x) % 4 for x in a[:4]]", "a",
     "i = choose(range(len(a))); k = choose(range(1, a[i] + 1)); a[i] -= k; gain(i); return a"},
    {"sorted piles", "[abs(x) % 5 for x in a[:4]]", "a",
     "i = choose(range(len(a))); a[i] -= 1; gain(a[i]); return [x for x in a if x > 0]",
     "def canonical(a): a.sort(); return a\n"},
    {"a list that is changed at last", "a + [0] * 5", "a",
     "require(a); gain(a.pop(choose([0, -1])))\n  if len(a) == 5: a[2] += 1\n  return a", "", false},
    {"a board", "[[0] * 3 for _ in range(len(a) % 3 + 1)]", "rows",
     "r = choose(range(len(rows))); c = choose(range(3)); require(rows[r][c] == 0); rows[r][c] = turn(); gain(r * c)\n"
     "  if sum(rows[r]) == 3 * turn(): win()\n  return rows",
     "", false},
    {"a board of characters", "['XO.'[x % 3] for x in a]", "row",
     "i = choose(range(1, len(row))); require('.' != row[i] != row[i - 1] != '.'); gain(i); row[i - choose([0, 1])] = "
     "'.'; return row",
     "", false},
};

std::string source_of(const Shape& shape, bool scores, bool prints_value) {
  return concat("CASES = True\ndef start():\n  a = read_list(read(1, 9), -9, 9)\n  return ", shape.first,
                "\ndef gain(points): ", scores ? "score(points)" : "pass", "\ndef move(", shape.parameters, "):\n  ",
                shape.body, '\n', shape.extra,
                prints_value ? concat("def answer(value, ", shape.parameters, "): return value\n") : "");
}

std::string some_cases(Random& random) {
  constexpr int kCases = 12;
  std::string input = concat(kCases);
  for (int k = 0; k < kCases; ++k) {
    UInt left = k == 0 ? 8 : 1 + random.below(8);
    for (input += concat('\n', left); left > 0; --left) input += concat(' ', static_cast<Int>(random.below(19)) - 9);
  }
  return input;
}

// Says whether a tabulation can value all the cases.
bool is_tabulated(const Searching& searching) {
  return std::ranges::any_of(searching.worker.rules->make_tabulations(), [&](const auto& tabulation) {
    return std::ranges::all_of(searching.cases, [&](const game::Case& one) {
      tabulation->begin_case(one.first.bytes);
      return tabulation->value(one.first, game::Precision::exact).has_value();
    });
  });
}

// Both players follow the strategy, and must end with the value of the first position.
void expect_line_keeps_value(game::Strategy& strategy, Int value) {
  game::Position position = strategy.first();
  Wide lead = 0;
  while (const std::optional<game::Turn> turn = strategy.best_move(position)) {
    ASSERT_TRUE(strategy.final_lead_after(lead, position.mover, *turn) == value);
    lead += Wide{position.mover} * turn->points;
    if (!turn->next) break;
    position = *turn->next;
  }
}

TEST(FastSearch, AgreesWithThePlainOneForEveryShapeOfPosition) {
  Random random(5);
  for (const Shape& shape : kShapes) {
    for (const int variant : {0, 1, 2, 3}) {
      const std::string source = source_of(shape, variant / 2 == 1, variant % 2 == 1);
      const std::string input = some_cases(random);
      SCOPED_TRACE(concat(shape.name, '\n', source, input));
      const Game game = Game::from_source(source);
      const Searching fast(game, input);
      const Searching plain(game, input, search::Style::plain);

      for (const game::Case& one : fast.cases) {
        ASSERT_EQ(fast.worker.search->answer(one).text, plain.worker.search->answer(one).text) << one.number;
      }
      for (const game::Case& one : fast.cases) {
        plain.worker.search->enter(one);
        expect_line_keeps_value(*fast.worker.search->strategy(one, search::Fallback::none),
                                plain.worker.search->value(one.first));
      }
      EXPECT_EQ(is_tabulated(fast), shape.is_tabulated);
    }
  }
}

TEST(FastSearch, AgreesWithThePlainOneOnSums) {
  for (const std::string_view rules : {
           "def start(): return read_list(read(1, 9), 0, 60)\n"
           "def part_move(n): k = choose(range(1, (n + 1) // 2)); return [k, n - k]\n",
           "def start(): return [(x % 7, x // 7) for x in read_list(read(1, 9), 0, 60)], 2\n"
           "def part_move(bar, least): x, y = bar; k = choose(range(least, x)); return [(y, k), (x - k, y), (1, 1)]\n",
           "def start(): return [-x for x in read_list(read(1, 9), 0, 60)]\n"
           "def part_move(n):\n  k = choose(range(-9 * n if n < 0 else n % 6))\n  return [k * 6 + k % 5, k % 4] if n < "
           "0 else [k] * (k % 3)\n",
       }) {
    const Game game = Game::from_source(std::string(rules));
    const std::string input = "7  60 59 17 0 33 48 5";
    const Searching fast(game, input);
    const Searching plain(game, input, search::Style::plain);
    const auto part_values = [](const Searching& searching) {
      searching.worker.search->enter(searching.cases.at(0));
      return searching.worker.search->part_values(searching.cases.at(0).first);
    };
    EXPECT_EQ(part_values(fast), part_values(plain)) << rules;
  }
}

UInt steps_to_answer(const Game& game, std::string input, search::Style style = search::Style::fast) {
  const Searching searching(game, std::move(input), style);
  searching.worker.search->answer(searching.cases.at(0));
  return searching.worker.meter.steps();
}

TEST(FastSearch, OrderingMovesSparesMostOfTheWorkOnBoards) {
  for (const auto& [name, input] : {std::pair("domineering", "5 5"), std::pair("chomp", "9 9")}) {
    const Game game = Game::named(name);
    EXPECT_LT(4 * steps_to_answer(game, input), steps_to_answer(game, input, search::Style::plain)) << name;
  }
}

TEST(FastSearch, TakesLinearTimeOnAStar) {
  constexpr UInt kLeaves = 20'000;
  for (const std::string_view rules : {
           "def start(): return -read(1, 10**6)\ndef move(v): return choose([u for u in range(-v) if u != v])\n"
           "def result(v): return turn()\n",
           "def start(): return [-read(1, 10**6)]\ndef part_move(v): require(v < 0); return list(range(-v))\n",
       }) {
    EXPECT_LT(steps_to_answer(Game::from_source(std::string(rules)), concat(kLeaves)), 60 * kLeaves) << rules;
  }
}

TEST(FastSearch, KeepsWhatItHasProvedWhenItRunsOutOfSteps) {
  const Game game = Game::from_source(
      "def start(): return 3000\ndef move(n): k = choose([1, 4]); require(k <= n); score(k); return n - k\n"
      "def answer(value, n): return value\n");
  Searching interrupted(game, "");
  const auto answer = [&] { return interrupted.worker.search->answer(interrupted.cases.at(0)).text; };
  EXPECT_FALSE(within_steps(interrupted.worker.meter, 20'000, answer));
  EXPECT_FALSE(within_steps(interrupted.worker.meter, 100, answer));
  EXPECT_EQ(answer() + '\n', solved(game, ""));
}

TEST(FastSearch, AVeryLongGameIsSearchedInLegs) {
  const auto solved_in_little_memory = [](std::string_view rules, std::string input) {
    return solved(Game::from_source(std::string(rules)), std::move(input), {.max_memory = 128 << 20});
  };
  EXPECT_EQ(solved_in_little_memory("def start(): return read(0, 10**9)\n"
                                    "def move(n): require(n > 0); score(n); return n - 1\n"
                                    "def answer(value, n): return value\n",
                                    "3100001"),
            "1550001\n");
  EXPECT_EQ(solved_in_little_memory("def start(): return [read(0, 10**9)]\n"
                                    "def part_move(n): return [n - choose(range(min(n, 2), 0, -1))]\n",
                                    "2100000"),
            "Bob\n");
}

TEST(FastSearch, AListThatLosesItsEndsTakesAFewBytesForEachPosition) {
  const Game game = Game::from_source(
      "def start(): return [1, 5, 2] * 300\ndef move(a): require(a); score(a.pop(choose([0, -1]))); return a\n");
  // With an even length, the first player can take all the odd places or all the even ones, which are worth the same.
  EXPECT_NE(solved(game, "", {.max_memory = 16 << 20}), "Bob\n");
}

TEST(FastSearch, QueriesAboutStretchesOfTheFirstListShareOneTable) {
  const auto steps_for = [](std::string_view first) {
    const Game game = Game::from_source(
        concat("A = [k * k % 101 for k in range(100)]\ndef start(): return ", first,
               "\ndef move(a): require(a); score(a.pop(choose([0, -1]))); return a\n"
               "def answer(value, a): return sum(value_of(A[k % 50 : 50 + k % 47]) for k in range(1000))\n"));
    const Searching searching(game, "");
    searching.worker.search->answer_for_text(searching.cases.at(0));
    return searching.worker.meter.steps();
  };
  EXPECT_LT(steps_for("A"), 500'000U);
  EXPECT_LT(steps_for("[0]"), 2'000'000U);
}

TEST(FastSearch, TheSignOfAScoreOnABoardOfBitsIsLeftToAlphaBeta) {
  const Game game = Game::from_source(
      "def start(): return 0\n"
      "def move(taken): k = choose(range(22)); require(not taken >> k & 1); score(50 - k); return taken | 1 << k\n");
  EXPECT_LT(steps_to_answer(game, ""), 20'000'000U);
}

TEST(FastSearch, TheLeastIntIsNotTakenForItsNeighbour) {
  const Game game = Game::from_source(
      "def start(): return 1, None\ndef move(n, last): require(n); return n - 1, -2**62 * 2\n"
      "def canonical(n, last): return n\ndef result(n, last): return last % 4\n"
      "def answer(value, n, last): return value\n");
  EXPECT_EQ(solved(game, ""), "0\n");
}

TEST(FastSearch, AValueThatTheAnswerIgnoresIsSearchedOnlyForTheWinner) {
  const Game game = Game::from_source(
      "def start(): return read(0, 10**18)\ndef move(n): require(n > 0); return n - 1\n"
      "def answer(value, n): return value_of(n % 10)\n");
  EXPECT_EQ(solved(game, "1000000000000000000", {.max_memory = 16 << 20, .needs_winners = false}), "-1\n");
  EXPECT_EQ(solve(game, Input::text("13"), {.needs_winners = false}).winner(0), std::nullopt);
  EXPECT_EQ(solve(game, Input::text("13")).winner(0), Winner::alice);
}

}  // namespace
}  // namespace whowins::test
