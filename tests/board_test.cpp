// Positions as boards: the grids that are recognised, and what `show_as` draws.
#include <gtest/gtest.h>
#include <whowins/whowins.hpp>

#include "base/text.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

// Gives the board of a game that is over at once, as "a b/c d".
std::string first_board(std::string_view position, std::string_view drawing = "") {
  const std::string rules = concat("def start():\n", drawing.empty() ? "" : "  show_as(draw)\n", "  return ", position,
                                   "\ndef move(p):\n  require(False)\n  return p\n",
                                   drawing.empty() ? "" : concat("def draw(p):\n  return ", drawing, '\n'));
  const std::optional<Board> board = explain(Game::from_source(rules), Input::text("")).at(0).board;
  if (!board) return "none";

  std::vector<std::string> rows;
  rows.reserve(board->rows.size());
  for (const std::vector<std::string>& row : board->rows) rows.push_back(joined(row, " "));
  return joined(rows, "/");
}

TEST(Board, AGridIsRecognised) {
  EXPECT_EQ(first_board("[[0, 1], [-1, 12]]"), ". 1/-1 12");
  EXPECT_EQ(first_board("['x.', '.o']"), "x ./. o");
  EXPECT_EQ(first_board("(('a', None, 'b'), (None, 'c', None))"), "a . b/. c .");
  EXPECT_EQ(first_board("[[True, True], [True, False]]"), ". ./. #");
  EXPECT_EQ(first_board("[[False, False], [True, False]]"), ". ./# .");
}

TEST(Board, OtherListsAreNone) {
  for (const std::string_view position :
       {"[1, 2, 3]", "[(1, 2), (2, 3)]", "[[1], [2, 3]]", "['a', 'b']", "[[[1]]]", "[[0] * 101] * 100"}) {
    EXPECT_EQ(first_board(position), "none") << position;
  }
}

TEST(Board, ADrawingMayBeRowsLinesOrOneRow) {
  EXPECT_EQ(first_board("5", "[[p, 0], [1]]"), "5 0/1");
  EXPECT_EQ(first_board("5", "['\u00e9' * 2, str(p)]"), "\u00e9 \u00e9/5");
  EXPECT_EQ(first_board("5", "f'ab\\n{p}\\n'"), "a b/5");
  EXPECT_EQ(first_board("5", "[p >> k & 1 for k in range(3)]"), "1 0 1");
}

TEST(Board, AHugeDrawingIsLeftOut) {
  EXPECT_EQ(first_board("10**9", "'#' * p"), "none");
  EXPECT_EQ(first_board("10**18", "'#' * p"), "none");
  EXPECT_EQ(first_board("10**18", "sum(k % 2 for k in range(p))"), "none");
}

TEST(Board, ItsTextStaysTextInATerminal) {
  const Scratch scratch;
  scratch.write("g.game", "def start(): return ['\\x1bc', 'ab']\ndef move(p):\n  require(False)\n  return p\n");
  const Ran ran = scratch.run("whowins explain g.game");
  EXPECT_NE(ran.out.find(R"(\x1B    c)"), std::string::npos) << ran;
}

TEST(Board, AMatchKeepsWhichTruthIsEmpty) {
  Match match = play(Game::named("cram"), Input::text("1 3")).value();
  const Board after = match.board_after(match.moves(0, 1).moves.at(0)).value();
  EXPECT_EQ(after.rows, (std::vector<std::vector<std::string>>{{"#", "#", "."}}));

  match.make(match.moves(0, 1).moves.at(0));
  EXPECT_EQ(match.board(), after);
}

}  // namespace
}  // namespace whowins::test
