// What must hold for every game in games/, on its example in examples/.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/names.hpp"
#include "support/shell.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

class Catalogue : public testing::TestWithParam<std::string> {
 protected:
  static Game named_game() { return Game::named(GetParam()); }
  static std::string example() { return read_file(source_root() / "examples" / (GetParam() + ".txt")); }
};

// Each move as its label and all that it does.
std::vector<std::string> moves_in_batches(Searching& searching, game::PositionView position, std::size_t batch) {
  game::Rules& rules = *searching.worker.rules;
  game::MoveList list(searching.budget.memory());
  list.with_keys = rules.traits().has_canonical;
  list.with_labels = true;
  for (game::MoveCursor cursor; !cursor.done;) rules.expand(position, cursor, batch, list);
  std::vector<std::string> moves;
  for (const game::Move& move : list.moves) {
    moves.push_back(concat(list.labels.at(moves.size()), '|', move.points, '|', move.payoff, '|', move.next, '|',
                           list.position(move).bytes, '|', list.key(move)));
  }
  return moves;
}

TEST_P(Catalogue, IsItsFile) {
  EXPECT_EQ(named_game().source(), Game::from_file(source_root() / "games" / (GetParam() + ".game")).source());
}

TEST_P(Catalogue, HasASummaryAndAnInputFormat) {
  const std::string description = named_game().description();
  const std::vector<std::string_view> lines = split(description, '\n');
  ASSERT_GE(lines.size(), 3U);
  EXPECT_TRUE(lines[0].ends_with('.') && lines[0].size() <= 90) << lines[0];
  EXPECT_EQ(lines[1], "");
  EXPECT_NE(description.find("\n\nInput: "), std::string::npos);
}

TEST_P(Catalogue, EveryMethodGivesTheAnswersOfSearch) {
  const std::string searched = solved(named_game(), example(), {.method = Method::search});
  EXPECT_FALSE(searched.empty());
  EXPECT_EQ(solved(named_game(), example()), searched);
  // As a file, a core game runs its claim rather than its built-in formula.
  const Game as_file = Game::from_source(named_game().source());
  if (detail::Access::of(as_file).program().claim != nullptr) {
    EXPECT_EQ(solved(as_file, example(), {.method = Method::claim}), searched);
  }
}

TEST_P(Catalogue, ListsTheSameMovesInBatchesOfAnySize) {
  Searching searching(named_game(), example());
  const game::Case& first = searching.cases.at(0);
  searching.worker.search->enter(first);
  const std::vector<std::string> all = moves_in_batches(searching, first.first, 1'000'000);
  EXPECT_FALSE(all.empty());
  for (const std::size_t batch : {1U, 2U, 3U, 7U}) EXPECT_EQ(moves_in_batches(searching, first.first, batch), all);
}

INSTANTIATE_TEST_SUITE_P(Games, Catalogue, testing::ValuesIn(Game::names()),
                         [](const auto& name) { return test_name(name.param); });

}  // namespace
}  // namespace whowins::test
