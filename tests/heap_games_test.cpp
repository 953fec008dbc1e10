// Octal codes, and the catalogue's heap games, in the commands that every game has.
#include <algorithm>

#include <gtest/gtest.h>

#include <whowins/whowins.hpp>

#include "base/text.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"
#include "support/shell.hpp"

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

TEST(HeapGamesOutOfReach, AreUnknownInATable) {
  const Ran ran =
      run("whowins table grundys-game --range n=1 --range heap=999999999..1000000000 --format csv --timeout 0.2");
  EXPECT_EQ(ran.status, 0);
  EXPECT_NE(ran.out.find("1000000000,unknown"), std::string::npos) << ran;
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
