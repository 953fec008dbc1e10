// Strategies and explanations against the search, and the text of the explain command.
#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "solve/formulas/core_game.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"
#include "support/random.hpp"
#include "support/shell.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

void with_strategy(const Game& game, const std::string& input, Method method,
                   const std::function<void(game::Strategy&)>& visit) {
  Budget budget;
  detail::Access::of(game).visit_cases(Input::text(input), {.method = method}, budget,
                                       [&](game::Strategy& strategy, auto&&...) { visit(strategy); });
}

std::vector<game::Turn> all_turns(game::Strategy& strategy, const game::Position& position) {
  std::vector<game::Turn> turns;
  for (game::MoveCursor cursor; !cursor.done;)
    std::ranges::move(strategy.moves(position, cursor, 3, 0), std::back_inserter(turns));
  return turns;
}

// Follows the line through the moves of the search, which also supplies the values.
void expect_best_line(game::Strategy& search, const Explanation& explanation, bool has_same_labels, Int endless) {
  std::optional<game::Position> position = search.first();
  const Int first_value = search.value(*position);
  EXPECT_EQ(explanation.winner, winner_of(first_value));
  for (const Step& step : explanation.line) {
    ASSERT_TRUE(position);
    ASSERT_EQ(step.player, winner_of(position->mover));
    const std::vector<game::Turn> turns = all_turns(search, *position);
    const auto made = std::ranges::find_if(turns, [&](const game::Turn& turn) {
      return turn.points == step.points &&
             step.position == (turn.next ? std::optional(search.show(turn.next->bytes)) : std::nullopt) &&
             (!has_same_labels || turn.label == step.move) &&
             search.final_lead_after(0, position->mover, turn) == search.value(*position);
    });
    ASSERT_TRUE(made != turns.end()) << step.move << " is no best move";
    position = made->next;
  }
  EXPECT_EQ(explanation.complete, !position || all_turns(search, *position).empty());
  EXPECT_TRUE(explanation.complete || (explanation.repeats && first_value == endless));
}

void expect_best_lines(const Game& game, const std::string& input, Int endless = 0) {
  SCOPED_TRACE(concat(game.source(), "input: ", input));
  const std::vector<Explanation> all = explain(game, Input::text(input));
  std::size_t visited = 0;
  with_strategy(game, input, Method::search, [&](game::Strategy& search) {
    const Explanation& explanation = all.at(visited++);
    expect_best_line(search, explanation, formulas::find_core_game(game.name()) == nullptr, endless);
    EXPECT_EQ(std::ranges::any_of(explanation.first_moves, &FirstMove::is_best), !explanation.line.empty());
  });
  EXPECT_EQ(visited, all.size());
}

// The value of the case, and each first move with all that it does.
std::multiset<std::string> first_turns_of(const Game& game, const std::string& input, Method method) {
  std::multiset<std::string> facts;
  with_strategy(game, input, method, [&](game::Strategy& strategy) {
    const game::Position& first = strategy.first();
    facts.insert(concat("value ", strategy.value(first)));
    UInt number = 0;
    for (const game::Turn& turn : all_turns(strategy, first)) {
      game::MoveCursor cursor;
      EXPECT_EQ(strategy.moves(first, cursor, 1, number++).at(0).next.value().bytes, turn.next.value().bytes);
      facts.insert(concat(game::repr(strategy.show(turn.next->bytes)), ' ', turn.next->mover, ' ', turn.points, ' ',
                          wide_text(strategy.final_lead_after(0, first.mover, turn))));
    }
  });
  return facts;
}

TEST(Explain, CoreStrategiesAgreeWithTheSearch) {
  Random random(1);
  for (int round = 0; round < 60 && !HasFailure(); ++round) {
    const std::size_t count = 1 + random.below(5);
    std::string sizes;
    std::string elements;
    for (std::size_t k = 0; k < count; ++k) {
      sizes += concat(' ', 1 + random.below(4));
      elements += concat(' ', static_cast<Int>(random.below(13)) - 6);
    }
    for (const auto& [name, input] :
         {std::pair("chocolate", concat(count, sizes)), std::pair("buckets", concat("1 ", count, sizes)),
          std::pair("multiples", concat(count, ' ', 1 + random.below(4), ' ', 1 + random.below(4), elements))}) {
      const Game game = Game::named(name);
      EXPECT_EQ(first_turns_of(game, input, Method::usual), first_turns_of(game, input, Method::search)) << input;
      expect_best_lines(game, input);
    }
  }
}

// A token on a random graph, with a case for each node. A game that scores has cycles only if endless play has a
// payoff.
std::string random_walk_rules(Random& random, std::size_t nodes, bool scores, Int endless) {
  const bool may_cycle = !scores || endless != 0;
  const std::string points = endless == 0 ? "kind - 4" : concat(sign(endless), " * turn() * (kind // 6)");
  std::string edges;
  std::string payoffs;
  for (std::size_t node = 0; node < nodes; ++node) {
    edges += '[';
    for (std::size_t left = !may_cycle && node == 0 ? 0 : random.below(4); left > 0; --left)
      edges += concat('(', random.below(may_cycle ? nodes : node), ", ", random.below(12), "), ");
    edges += "], ";
    payoffs += concat(static_cast<Int>(random.below(7)) - 3, ", ");
  }
  return concat("CASES = True\nEDGES = [", edges, "[(0, 0)]]\nPAYOFFS = [", payoffs, "]\n", "def start():\n",
                endless == 0 ? "" : concat("  endless(", endless, ")\n"),
                "  return read(0, 99)\ndef move(node):\n  to, kind = choose(EDGES[node])\n",
                scores ? concat("  score(", points, ")\n") : "",
                random.below(2) == 0 ? "  if kind < 2: set_turn(turn())\n" : "",
                random.below(2) == 0 ? "  if kind == 2: lose()\n" : "", "  return to\n",
                random.below(2) == 0 ? "def result(node): return PAYOFFS[node]\n" : "");
}

TEST(Explain, LinesAreBestAndEndOnRandomGraphs) {
  Random random(2);
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    const std::size_t nodes = 2 + random.below(14);
    std::string input = concat(nodes);
    for (std::size_t k = 0; k < nodes; ++k) input += concat(' ', random.below(nodes));
    const Int endless = round % 3 == 0 ? random.between(-2, 2) : 0;
    expect_best_lines(Game::from_source(random_walk_rules(random, nodes, round % 4 == 0, endless)), input, endless);
  }
}

TEST(Explain, LinesAreBestAndEndOnSums) {
  Random random(3);
  for (const char* name : {"nim", "kayles", "laskers-nim", "grundys-game", "0.137"}) {
    const Game game = Game::load(name);
    for (int round = 0; round < 10 && !HasFailure(); ++round)
      expect_best_lines(game, concat("3 ", random.below(9), ' ', random.below(9), ' ', random.below(20)));
  }
}

class ExplainedGame : public testing::TestWithParam<std::string> {};

TEST_P(ExplainedGame, HasABestLineForItsExample) {
  expect_best_lines(Game::named(GetParam()), read_file(source_root() / "examples" / (GetParam() + ".txt")));
}

INSTANTIATE_TEST_SUITE_P(Games, ExplainedGame, testing::ValuesIn(Game::names()),
                         [](const auto& name) { return test_name(name.param); });

Explanation explained(std::string_view name, std::string input, const Options& options = {}) {
  return explain(Game::named(name), Input::text(std::move(input)), options).at(0);
}

TEST(Explain, GivesTheMovesAsData) {
  const Explanation nim = explained("nim", "2  1 2");
  EXPECT_EQ(nim.answer, "Alice");
  ASSERT_EQ(nim.first_moves.size(), 3U);
  EXPECT_EQ(nim.first_moves[1].move, "part 2: take=1");
  EXPECT_TRUE(nim.first_moves[1].is_best);
  EXPECT_EQ(nim.first_moves[2].winner, Winner::bob);
  EXPECT_EQ(game::repr(nim.line.at(0).position.value()), "([1, 1],)");
}

TEST(Explain, GivesALeadOnlyWhereMoreThanTheWinnerCounts) {
  EXPECT_EQ(explained("tic-tac-toe", "X.. ... ..O").first_moves.at(0).lead, std::nullopt);
  EXPECT_EQ(explained("coins-in-a-row", "2  3 2").first_moves.at(0).lead, 1);
  const Game payoffs = Game::from_source("def start(): return read(0, 1)\ndef move(n): finish(choose([1, 5]))\n");
  EXPECT_EQ(explain(payoffs, Input::text("0")).at(0).first_moves.at(0).lead, 1);
}

TEST(Explain, CoreGamesGoPastTheLimitsOfTheirRuleFiles) {
  const Explanation laps = explained("chocolate", "2  9223372036854775807 9223372036854775807");
  EXPECT_NE(laps.reason.find("= 18446744073709551614 moves"), std::string::npos) << laps.reason;
  EXPECT_GE(laps.line.size(), 200U);
  EXPECT_FALSE(laps.complete);
  EXPECT_EQ(explained("buckets", "1  2  0 0").winner, Winner::draw);
  EXPECT_EQ(explained("multiples", "2 2 3  0 -9223372036854775808").line.at(0).move, "remove [0]");
}

TEST(Explain, ALimitLeavesTheClaimOrElseNoAnswer) {
  const Options tight{.max_memory = 4 << 20};
  const Explanation claimed = explained("nim", "2  1000000000 5", tight);
  EXPECT_EQ(claimed.winner, Winner::alice);
  EXPECT_TRUE(claimed.line.empty());
  const Game file = Game::from_source(Game::named("nim").source());
  EXPECT_EQ(error_of([&] { return explain(file, Input::text("1 1000000000"), tight); }).kind(), ErrorKind::limit);
}

TEST(Explain, AMoveThatIsTooHardStaysUnknown) {
  const Scratch scratch;
  scratch.write("trap.game",
                "def start(): return read(0, 0)\ndef move(n):\n  if n == 0:\n    stay = choose([False, True])\n"
                "    if not stay: win()\n  return n + 1\n");
  const Ran ran = scratch.run("echo 0 | whowins explain trap.game");
  EXPECT_TRUE(
      ran.out.ends_with("  Alice wins: stay=False\n  unknown: stay=True\n\nA line of best play:\n"
                        "  1.  Alice  stay=False  -> the end: Alice wins\n"))
      << ran;
}

TEST(Explain, AJudgeSizeInputIsExplainedBriefly) {
  for (const char* command : {"{ echo 100000; seq 100000; } | whowins explain chocolate",
                              "{ echo 1 100000; seq 100000; } | whowins explain buckets",
                              "{ echo 100000 2 3; seq 100000; } | whowins explain multiples"}) {
    const Ran ran = run(command);
    EXPECT_TRUE(ran.out.ends_with("... and so on.\n")) << ran;
    EXPECT_LE(std::ranges::count(ran.out, '\n'), 40) << ran;
  }
}

}  // namespace
}  // namespace whowins::test
