// The play command, through a pipe and on a terminal.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

Ran played(std::string_view game, std::string_view position, std::string_view typed) {
  return run(concat("echo ", position, " > in; whowins play ", game, " in"), typed);
}

// Success, with these pieces of output in this order.
testing::AssertionResult says(const Ran& ran, std::initializer_list<std::string_view> pieces) {
  std::size_t at = 0;
  for (const std::string_view piece : pieces) {
    at = ran.out.find(piece, at);
    if (ran.status != 0 || at == std::string::npos) return testing::AssertionFailure() << piece << " in " << ran;
    at += piece.size();
  }
  return testing::AssertionSuccess();
}

TEST(Play, AsksAgainAfterAMistake) {
  EXPECT_TRUE(says(played("nim", "1 2", "x\n0\n3\n\n99999999999999999999\n\x1B[2J\nundo\nmore\n2"),
                   {"'x' is no move", "'0' is no move", "'3' is no move", "Your move: \nType a move", "9' is no move",
                    R"('\x1B[2J' is no move)", "nothing to undo", "no more moves", "Bob has no move. You win.\n"}));
}

TEST(Play, WarnsOfALostWinWhichUndoBringsBack) {
  EXPECT_TRUE(says(played("nim", "2 2 3", "1\nundo\nhint\nbest\nbest\nbest\n"),
                   {"you win", "That throws away the win", "Position: [1, 1]", "Position: [2, 3]",
                    "A best move is part 2: take=1.", "You win.\n"}));
}

TEST(Play, TakesALabelLooselyAndKeepsTheScore) {
  EXPECT_TRUE(says(played("coins-in-a-row", "3 1 5 2", "end = last\n1\n"),
                   {"Bob plays end='last' (+5).", "Score: Alice 2, Bob 5", "Alice 3, Bob 5. You lose.\n"}));
}

TEST(Play, TheUserMayMoveSecond) {
  EXPECT_TRUE(says(played("nim --as bob", "1 4", ""), {"You are Bob", "Alice plays part 1: take=4.", "You lose.\n"}));
}

TEST(Play, ACycleLastsUntilTheInputEnds) {
  EXPECT_TRUE(says(played("token-on-a-graph", "2 2 1  1 2  2 1", "1\n1\n"),
                   {"it is a draw", "Bob plays to=1.", "Bob plays to=1.", "Your move: \n"}));
  EXPECT_TRUE(played("nim", "1 2", "quit\n2\n").out.ends_with("Your move: quit\n"));
}

TEST(Play, ShowsHowAMoveEndsTheGameAndStopsEndlessReplies) {
  const Scratch scratch;
  scratch.write("in", "0");
  scratch.write("stall.game",
                "def start(): return read(0, 0)\ndef move(n):\n  resign = choose([True, False])\n  if resign: lose()\n"
                "  set_turn(BOB)\n  return n\n");
  EXPECT_TRUE(says(scratch.run("whowins play stall.game in", "1\n"), {"-> the end: Bob wins", "You lose.\n"}));
  EXPECT_TRUE(says(scratch.run("whowins play stall.game in", "2\n"), {"goes on for ever"}));
}

TEST(Play, CopesWithVeryManyMoves) {
  EXPECT_TRUE(says(played("multiples", "80 1 100 $(seq 80)", "more\nremove [81]\nremove [77]\n"),
                   {"Type more", "40.  remove [40]", "too many moves to look through", "You win.\n"}));
  EXPECT_TRUE(says(played("multiples", "80 1 100 $(seq 80)", "999999999999\n"), {"You win.\n"}));
}

TEST(Play, NeedsAFileAndAPositionInReach) {
  EXPECT_EQ(run("whowins play nim -").status, 2);
  const Ran ran = played("nim --timeout 0.1", "1 1000000000", "");
  EXPECT_EQ(ran.status, 3);
  EXPECT_TRUE(ran.err.ends_with("hint: perfect play needs a position that the search can finish\n")) << ran;
}

TEST(Play, ReportsEachEventAsJson) {
  EXPECT_EQ(played("nim --json", "1 2", "hint\nx\nmore\n1\n"),
            prints(R"({"event":"start","you":"alice","parameters":["heap"],"winner":"alice"}
{"event":"turn","position":[[2]],"scores":{"alice":0,"bob":0},"moves":[)"
                   R"({"number":1,"move":"part 1: take=1","points":0,"position":[[1]]},)"
                   R"({"number":2,"move":"part 1: take=2","points":0,"position":[[0]]}],"has_more":false}
{"event":"hint","move":"part 1: take=2","winner":"alice"}
{"event":"refusal","cause":"no_such_move","typed":"x"}
{"event":"refusal","cause":"no_more_moves","typed":"more"}
{"event":"move","player":"alice","move":"part 1: take=1","points":0,"winner":"bob"}
{"event":"move","player":"bob","move":"part 1: take=1","points":0,"winner":"bob"}
{"event":"end","position":[[0]],"scores":{"alice":0,"bob":0},"winner":"bob","endless":false}
)"));
}

TEST(Play, PromptsOnATerminalAndShowsEachLineOnce) {
  Terminal terminal("echo 1 2 > in; whowins play nim in");
  ASSERT_TRUE(terminal.shows("Your move: "));
  terminal.type("2\n");
  ASSERT_TRUE(terminal.shows("or quit: "));
  terminal.type("\n");
  EXPECT_TRUE(says(terminal.finish(), {"Your move: 2\n\nPosition: [0]", "\x1B[1;34mYou win."}));
}

// The moves take 1, 3 and 4, so 2 is only a move's number, 4 only a value, and 3 is both.
constexpr std::string_view kOneThreeFour =
    "def start(): return read(0, 99)\ndef move(n):\n  take = choose([1, 3, 4])\n  require(take <= n)\n  return n - "
    "take\n";

TEST(Play, OnATerminalANumberAloneIsTheValueOfAMove) {
  Terminal terminal(
      concat("printf '%s' '", kOneThreeFour, "' > g.game; echo 21 > in; NO_COLOR=1 whowins play g.game in"));
  terminal.type("2\n3\nundo\n#3\nquit\n");
  EXPECT_TRUE(says(terminal.finish(),
                   {"#3  take=4", "'2' is no move here. Type a move's value, its number as in #1",
                    "Bob plays take=4.\n\nPosition: 14", "Position: 21", "Bob plays take=1.\n\nPosition: 16"}));
}

TEST(Play, InAPipeANumberKeepsItsPlaceInTheListAndSaysSo) {
  const Scratch scratch;
  scratch.write("g.game", std::string(kOneThreeFour));
  scratch.write("in", "21");
  EXPECT_TRUE(says(scratch.run("whowins play g.game in", "3\n"),
                   {"3.  take=4", "3 means move #3: take=4. A value needs its name.", "Position: 16"}));
  for (const std::string_view typed : {"4\n", "#3\n", "take 4\n"}) {
    const Ran ran = scratch.run("whowins play g.game in", typed);
    EXPECT_TRUE(says(ran, {"Position: 16"}));
    EXPECT_EQ(ran.out.find("From a pipe"), std::string::npos) << ran;
  }
}

TEST(Play, GivesHelpAndSaysWhyInALaterPosition) {
  EXPECT_TRUE(says(played("nim", "2 3 5", "help\n2 2\nwhy\n"),
                   {"undo            take back", "Position: [2, 3]",
                    "With best play you win.\nThe parts have the Grundy values G(2) = 2, G(3) = 3",
                    "Alice wins: part 2: take=1", "part 1: take=2  Bob replies with part 2: take=3"}));
  EXPECT_TRUE(
      says(played("nim --json", "1 2", "why\n?\n"), {R"({"event":"why","reason":"The Grundy)", R"({"event":"help")"}));
}

TEST(Play, UndoesAfterTheEnd) {
  EXPECT_TRUE(says(played("nim", "1 2", "1\nundo\n2\n"), {"You lose.\nundo\n", "Position: [2]", "You win.\n"}));

  Terminal terminal("echo 1 2 > in; NO_COLOR=1 whowins play nim in");
  terminal.type("#1\nwhy\nundo\n#2\nquit\n");
  EXPECT_TRUE(says(terminal.finish(), {"You lose.\nType undo", "Position: [2]", "You win.\n"}));
}

TEST(Play, EndsAlthoughAProgramKeepsItsPipeOpen) {
  EXPECT_TRUE(
      says(run("echo 1 2 > in; mkfifo keys; exec 3<> keys; echo 2 >&3; whowins play nim in < keys"), {"You win.\n"}));
}

TEST(Play, AMoveComesBeforeTheShortFormOfACommand) {
  const Scratch scratch;
  scratch.write("in", "9");
  scratch.write("g.game",
                "def start(): return read(0, 9)\ndef move(n):\n  way = choose('UQ')\n  require(n)\n  return n - 1\n");
  EXPECT_TRUE(says(scratch.run("whowins play g.game in", "U\nq\nh\n"), {"Position: 7", "Position: 5", "A best move"}));
}

TEST(Play, ShowsBoardsAsBoards) {
  EXPECT_TRUE(says(played("domineering", "2 3", "0 0\n"),
                   {"Position:\n    0 1 2\n  0 . . .\n  1 . . .\n  1.  row=0, column=0  -> # . . / # . .\n",
                    "  0 # # #\n  1 # . .\n"}));
  EXPECT_TRUE(says(played("turning-turtles", "THH", ""), {"Position: T H H\n", "-> T T H\n"}));
}

}  // namespace
}  // namespace whowins::test
