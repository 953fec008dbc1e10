// What an exported search holds, and that it keeps within a judge's limits. The conformance suite checks its answers.
#include <gtest/gtest.h>

#include <whowins/whowins.hpp>

#include "base/text.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

std::string search_of(const Game& game) { return export_cpp(game, {.method = Method::search}).source; }
std::string search_of(std::string_view rules) { return search_of(Game::from_source(rules)); }

// Those of the searches, the tables and the ways to go back to a choice that the program defines.
std::string parts_in(const std::string& source) {
  std::vector<std::string> found;
  for (const char* part :
       {"Minimax", "AlphaBeta", "GrundyValues", "Retrograde", "IntTable", "PackedTable", "Replay", "Undo"}) {
    if (source.find(concat("class ", part, " {")) != std::string::npos) found.emplace_back(part);
  }
  return joined(found, " ");
}

std::string parts_for_one_pile(std::string_view move, std::string_view constants = "") {
  return parts_in(search_of(concat(constants, "def start():\n    return read(0, 99)\ndef move(n):\n", move)));
}

std::string parts_for_a_row(std::string_view move) {
  return parts_in(search_of(concat("def start():\n    return read_list(9, 0, 9)\n",
                                   "def move(a):\n    require(a)\n    score(a[0])\n", move)));
}

TEST(ExportSearch, HoldsOnlyWhatTheGameNeeds) {
  const auto parts_of_game = [](std::string_view name) { return parts_in(search_of(Game::load(name))); };
  EXPECT_EQ(parts_of_game("coins-in-a-row"), "Minimax IntTable");
  EXPECT_EQ(parts_of_game("token-on-a-graph"), "Minimax Retrograde IntTable");
  EXPECT_EQ(parts_of_game("0.77"), "GrundyValues IntTable");
  EXPECT_EQ(parts_of_game("dots-and-boxes"), "AlphaBeta PackedTable");
  EXPECT_EQ(parts_of_game("chomp"), "AlphaBeta Retrograde PackedTable Undo");
  EXPECT_EQ(parts_of_game("moores-nim"), "AlphaBeta Retrograde PackedTable Replay Undo");
}

TEST(ExportSearch, ListsTheMovesOfEveryNamedGame) {
  for (const std::string& name : Game::names()) {
    EXPECT_NE(search_of(Game::named(name)).find("if (visit("), std::string::npos) << name;
  }
}

TEST(ExportSearch, LeavesOutCyclesOnlyWherePlayProgresses) {
  for (const char* move : {"    return n - choose([1, 3])\n", "    return choose(range(n))\n",
                           "    return n + choose(range(1, 4)) ** 2\n", "    return n - choose(TAKES)\n"}) {
    EXPECT_EQ(parts_for_one_pile(move, "TAKES = [2, 5]\n"), "Minimax IntTable") << move;
  }
  for (const char* move :
       {"    return n - choose([1, 0])\n", "    return choose(range(n + 1))\n", "    return n - choose(TAKES)\n",
        "    return n + 1 if choose([0, 1]) else n - 1\n", "    for _ in range(n):\n        n += 1\n    return n - 1\n",
        "    if n > 5:\n        n += 1\n    return n - 1\n",
        "    return n - 1\ndef canonical(n):\n    return n % 2\n"}) {
    EXPECT_EQ(parts_for_one_pile(move, "TAKES = [2, 5]\nTAKES.append(0)\n"), "Minimax Retrograde IntTable") << move;
  }
}

TEST(ExportSearch, KeysAListThatOnlyLosesItsEndsByOffsets) {
  for (const char* move : {"    return a[1:]\n", "    return a[:-1] if choose([0, 1]) else a[2:]\n",
                           "    a.pop(choose([0, -1]))\n    return a\n", "    del a[:2]\n    return a\n",
                           "    return choose([a[1:], a[:-1]])\n",
                           "    x, a = choose([(a[0], a[1:]), (a[-1], a[:-1])])\n    score(x)\n    return a\n"}) {
    EXPECT_EQ(parts_for_a_row(move), "Minimax IntTable") << move;
  }
  for (const char* move : {"    return a[::2]\n", "    a.pop(1)\n    return a\n", "    a[-1] = 0\n    return a[1:]\n",
                           "    b = a\n    b.pop()\n    return a\n"}) {
    EXPECT_EQ(parts_for_a_row(move), "AlphaBeta PackedTable") << move;
  }
}

TEST(ExportSearch, LeavesAFixedListOutOfTheKeyOfAPart) {
  EXPECT_EQ(parts_in(search_of(R"py(
def start():
    return read_list(3, 0, 99), read_list(3, 1, 9)
def part_move(heap, takes):
    return [heap - choose(take for take in takes if take <= heap)]
)py")),
            "GrundyValues IntTable");
}

TEST(ExportSearch, UndoesOnlyTheInnerListThatAMoveChanges) {
  const std::string source = search_of(R"py(
def start():
    return [read_list(3, 0, 9) for _ in range(3)]
def move(stacks):
    i = choose(range(3))
    require(stacks[i])
    score(stacks[i].pop())
    return stacks
)py");
  EXPECT_NE(source.find("undo.keep(stacks[i].store());"), std::string::npos) << source;
}

TEST(ExportSearch, WritesTheChoicesOfAClaimAsLoops) {
  const Game game = Game::from_source(R"py(
def start():
    return read_list(3, 0, 9)
def move(a):
    i = choose(range(3))
    a[i] = choose(range(a[i]))
    return a
def claim(a):
    require(xor(move(a)) == 0)
    return ALICE
)py");
  const std::string source = export_cpp(game).source;
  EXPECT_EQ(parts_in(source), "");
  EXPECT_NE(source.find("for (Int i = 0; i < 3; ++i)"), std::string::npos) << source;
}

TEST(ExportSearch, IsOfferedWhereNoKnownSolutionCanBeExported) {
  const Scratch scratch;
  const Ran refused = scratch.run("whowins export cram");
  EXPECT_EQ(refused.status, 2);
  EXPECT_NE(refused.err.find("with '--by search'"), std::string::npos) << refused;

  const Ran exported = scratch.run("whowins export cram --by search --json");
  EXPECT_TRUE(exported.out.starts_with(R"({"made_from":"search","preperiod":null,"period":null,"source":)"))
      << exported;
}

// Runs the exported search with half a megabyte of stack and 256 MB of addresses. Frames are largest at -O0.
Ran run_on_a_judge(std::string_view rules, std::string_view input, std::string_view optimisation = "-O0") {
  const Scratch scratch;
  scratch.write("solution.cpp", search_of(rules));
  const std::string build = concat("c++ -std=c++17 -Wall -Werror ", optimisation, " solution.cpp");
  return scratch.run(build + " && ulimit -s 512 && ulimit -v 262144 && ./a.out", input);
}

TEST(ExportedOnAJudge, GoesAMillionMovesDeepAndNotIntoAnUnusedValue) {
  // The search of the first position would never end.
  EXPECT_EQ(run_on_a_judge(R"py(
def start():
    return read(0, 10**18)
def move(n):
    require(n > 0)
    score(n)
    return n - 1
def answer(value, n):
    return value_of(10**6)
)py",
                           "1000000000000000000"),
            prints("500000\n"));
}

TEST(ExportedOnAJudge, GoesAMillionMovesDeepWithAList) {
  EXPECT_EQ(run_on_a_judge(R"py(
def start():
    return read_list(2, 0, 10**6)
def move(piles):
    require(piles[0] > 0)
    piles[0] -= 1
    return piles
)py",
                           "1000000 7"),
            prints("Bob\n"));
}

TEST(ExportedOnAJudge, FitsEveryStretchOfALongDeque) {
  // The first player can take all the items in even places, which hold the only points.
  std::string input = "3000";
  for (int pair = 0; pair < 1500; ++pair) input += " 0 1000000000";
  EXPECT_EQ(run_on_a_judge(R"py(
from collections import deque
def start():
    return deque(read_list(read(1, 3000), 0, 10**9))
def move(row):
    require(row)
    taken = row.popleft() if choose([True, False]) else row.pop()
    score(taken if turn() == ALICE else 0)
    return row
def answer(value, row):
    return value
)py",
                           input, "-O1"),
            prints("1500000000000\n"));
}

TEST(ExportedOnAJudge, SharesOneTableAmongThePrefixesOfARow) {
  // With a table for each prefix this would take 4.5 billion positions. The mover gains 1 from each of odd length.
  std::string input = "3000";
  for (int k = 0; k < 3000; ++k) input += " 1";
  EXPECT_EQ(run_on_a_judge(R"py(
def start():
    return read_list(read(1, 3000), 0, 9)
def move(row):
    require(row)
    score(row.pop(choose([0, -1])))
    return row
def answer(value, row):
    return sum(value_of(row[:size]) for size in range(len(row) + 1))
)py",
                           input, "-O1"),
            prints("1500\n"));
}

}  // namespace
}  // namespace whowins::test
