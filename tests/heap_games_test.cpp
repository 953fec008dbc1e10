// Octal codes, and the catalogue's heap games, in the commands that every game has.
#include <algorithm>

#include <gtest/gtest.h>

#include <whowins/whowins.hpp>

#include "base/text.hpp"
#include "solve/search/heap_move_finder.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"
#include "support/shell.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

class HeapGames : public testing::TestWithParam<std::string> {
 protected:
  [[nodiscard]] Int grundy_sum(const Value& position) const {
    Int sum = 0;
    for (const Value& heap : position.items[0].items) sum ^= values_.at(heap.number);
    return sum;
  }

  // The winner's every move leaves a sum of 0, which shows that the engine's move is the one that the rules make.
  void expect_best_play(const std::string& input) const {
    const Explanation explanation = explain(game_, Input::text(input)).at(0);
    EXPECT_EQ(explanation.winner, grundy_sum(explanation.position.value()) != 0 ? Winner::alice : Winner::bob) << input;
    EXPECT_TRUE(explanation.complete || explanation.line.size() >= 200) << input;
    for (const Step& step : explanation.line) {
      EXPECT_EQ(grundy_sum(step.position.value()) == 0, step.player == explanation.winner)
          << input << ": " << step.move;
    }
  }

  Game game_ = Game::load(GetParam());
  GrundyValues values_ = grundy(game_, 2000);
};

TEST_P(HeapGames, TheEngineAgreesWithSearch) {
  std::string input = "900\n";
  for (int k = 0; k < 900; ++k) input += concat("2 ", k / 30, ' ', k % 30 + 20, '\n');
  const Answers fast = solve(game_, Input::text(input), {.cases = Cases::counted});
  const Answers searched = solve(game_, Input::text(input), {.cases = Cases::counted, .method = Method::search});
  for (std::size_t k = 0; k < 900; ++k) EXPECT_EQ(fast.winner(k), searched.winner(k)) << k;
}

TEST_P(HeapGames, TheWinnerAlwaysLeavesZero) {
  for (int heap = 0; heap < 24; ++heap) expect_best_play(concat("2 ", heap, ' ', heap * 7 % 13));
  if (values_.period()) expect_best_play("3 1000000000000000000 999999999999999989 77");
}

INSTANTIATE_TEST_SUITE_P(Games, HeapGames,
                         testing::Values("kayles", "dawsons-chess", "dawsons-kayles", "grundys-game", "0.77", "4.3",
                                         "0.15", "0.4", "0.375"),
                         [](const auto& game) { return test_name(game.param); });

TEST(HeapGamesOutOfReach, ExitWithThreeAndNoAnswer) {
  for (const std::string_view command : {"solve", "explain"}) {
    const Ran ran = run(concat("whowins ", command, " grundys-game"), "[10^9]");
    EXPECT_EQ(ran.status, 3);
    EXPECT_EQ(ran.out, "");
    EXPECT_NE(ran.err.find("out of reach"), std::string::npos) << ran;
  }
}

// A table or a check leaves such a case unknown and goes on, where any other error would end it.
TEST(HeapGamesOutOfReach, OnlyRunOutOfSteps) {
  const Game game = Game::named("grundys-game");
  Searching searching(game, "1 1000000000");
  search::Worker worker(detail::Access::of(game).setup(Method::usual), searching.budget);
  EXPECT_THROW(worker.search->answer(searching.cases.at(0)), OutOfSteps);
  EXPECT_EQ(worker.search->answer(Searching(game, "1 3").cases.at(0)).winner, Winner::alice);
}

TEST(HeapGamesBySearch, AreAdvisedToUseTheEngine) {
  const Error error = error_of([] {
    return solve(Game::load("0.33"), Input::text("1 10^15"), {.method = Method::search, .max_memory = 4 << 20});
  });
  EXPECT_EQ(error.diagnostic().remedy, Remedy::use_claim);
  EXPECT_NE(error.diagnostic().hint.find("has a known solution"), std::string::npos) << error.what();
}

// The heaps that the move finder's cursor leaves of a heap, in Kayles with this body of part_move().
std::vector<Int> heaps_left(std::string_view body, Int heap, const game::HeapMove& move) {
  Searching searching(Game::from_source(concat("def start(): return [read(0, 9)]\ndef part_move(row):\n", body)), "0");
  game::Rules& rules = *searching.worker.rules;
  Memory& memory = searching.budget.memory();
  rules.enter(searching.cases.at(0));
  ByteBuffer part(memory);
  rules.append_heap(heap, part);

  // These steps are far too few to list the moves of a huge heap.
  const Allowance allowance(searching.worker.meter, 100'000);
  game::MoveCursor cursor = search::HeapMoveFinder(rules, memory, 2).find(part.from(0), move);
  if (cursor.done) return {};
  game::MoveList list(memory);
  rules.expand_part(part.from(0), cursor, 1, list);
  std::vector<Int> heaps;
  for (game::PartList left(list.position(list.moves[0]).bytes); !left.empty();) {
    heaps.push_back(rules.heap_size(left.take()));
  }
  std::ranges::sort(heaps);
  return heaps;
}

TEST(HeapMoveFinder, NeedsNoParticularOrderOfChoices) {
  constexpr Int kHeap = 1'000'000'000'000'000'000;
  for (const char* body : {
           "  pins = choose([2, 1])\n  left = choose(range((row - pins) // 2 + 1))\n  return [row - pins - left, left]",
           "  left = choose(range(row))\n  pins = choose([1, 2])\n  require(left + pins <= row)\n"
           "  return [left, row - pins - left]",
           "  k = choose(range(2 * row - 1))\n  return [k // 2, row - 1 - k % 2 - k // 2]",
       }) {
    for (const Int taken : {1, 2}) {
      for (const Int smaller : {Int{0}, Int{1}, Int{3}, Int{4}, kHeap / 3}) {
        const Int larger = kHeap - taken - smaller;
        EXPECT_EQ(heaps_left(body, kHeap, {taken, smaller, larger}), (std::vector{smaller, larger})) << body;
      }
    }
  }
}

TEST(HeapMoveFinder, ListsTheMovesWhereItsGuessIsWrong) {
  constexpr std::string_view kFromTheMiddle =
      "  rest = row - choose([1, 2])\n  left = choose(range(rest // 2, -1, -1))\n  return [left, rest - left]";
  EXPECT_EQ(heaps_left(kFromTheMiddle, 100, {2, 30, 68}), (std::vector<Int>{30, 68}));
  EXPECT_EQ(heaps_left(kFromTheMiddle, 100, {3, 30, 67}), std::vector<Int>());
}

TEST(HeapGamesInCheck, TheEngineIsTheKnownSolution) {
  const CheckReport report = check(
      Game::load("0.77"),
      [](std::string_view input) {
        // Right wherever search can follow, and wrong for a heap of more than twelve digits.
        const bool is_huge = std::ranges::any_of(split(trimmed(input.substr(input.find('\n'))), ' '),
                                                 [](auto heap) { return heap.size() > 12; });
        return is_huge ? "Nobody" : std::string(solve(Game::load("0.77"), Input::text(std::string(input))).text(0));
      },
      {.timeout = std::chrono::seconds(120)});
  ASSERT_TRUE(report.counterexample);
  EXPECT_EQ(report.counterexample->input, "1\n1000000000000\n");
  EXPECT_EQ(report.counterexample->judged_by, Method::claim);
}

TEST(HeapGamesInPlay, AMoveFarDownTheListCanBeNamed) {
  const Scratch scratch;
  scratch.write("in", "1 1000000000000000000");
  const Ran ran = scratch.run("whowins play 0.77 in", "part 1: taken=2, smaller=400000000000000000\n");
  EXPECT_NE(ran.out.find("Bob plays"), std::string::npos) << ran;
}

}  // namespace
}  // namespace whowins::test
