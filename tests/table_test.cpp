// The shapes and formats of tables.
#include <whowins/table.hpp>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "commands/table/apparent_period.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"
#include "support/shell.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

constexpr std::string_view kTowardsZero =
    "def start(): return read(-10**18, 10**18)\n"
    "def move(n):\n  take = choose([1, 2])\n  require(take <= abs(n))\n  return abs(n) - take\n";

Ran table_of(std::string_view rules, std::string_view options) {
  const Scratch scratch;
  scratch.write("t.game", rules);
  return scratch.run(concat("whowins table t.game --timeout 60 ", options));
}

OutcomeTable named_table(std::string_view name, decltype(TableRequest::ranges) ranges) {
  return tabulate(Game::named(name), {.ranges = std::move(ranges)}, {.timeout = std::chrono::minutes(1)});
}

TEST(Tables, OneNumberGivesAStrip) {
  EXPECT_EQ(table_of(kTowardsZero, "--range n=-4..4"), prints("n above its outcome:   B Bob wins   . Alice wins\n\n"
                                                              " -4 -3 -2 -1  0  1  2  3  4\n"
                                                              "  .  B  .  .  B  .  .  B  .\n\n"
                                                              "The first player loses at n = -3, 0, 3\n"
                                                              "Apparent period, not proved: 3, from n = -4.\n"));
}

TEST(Tables, TwoNumbersGiveAGrid) {
  EXPECT_EQ(run("whowins table wythoff --range a=0..2 --range b=0..3"),
            prints("a down, b across:   B Bob wins   . Alice wins\n\n"
                   "   0 1 2 3\n0  B . . .\n1  . . B .\n2  . B . .\n"));
}

TEST(Tables, ListsAreGroupedAndMergedWithTheRarerOutcomeFirst) {
  EXPECT_EQ(run("whowins table misere-nim --timeout 60 --range n=1..2 --range heaps=1..2"),
            prints("Length 1: 2 inputs\n  Alice wins, 1:  [2]\n  Bob wins, 1:  [1]\n\n"
                   "Length 2: 3 inputs\n  Bob wins, 1:  [2,2]\n  Alice wins, 2:  [1,1]   [1,2]\n\n"
                   "Inputs that canonical() makes equal are listed once.\n"));
}

TEST(Tables, AFixedLengthTurnsAListIntoAStripOrAGrid) {
  EXPECT_EQ(named_table("nim", {{"n", {1, 1}}}).axes, std::vector<std::string>{"heap[0]"});
  const OutcomeTable grid = named_table("nim", {{"n", {2, 2}}, {"heap", {30, 69}}});
  ASSERT_EQ(grid.groups.at(0).cells.size(), 1600U);
  for (const OutcomeTable::Cell& cell : grid.groups[0].cells)
    EXPECT_EQ(cell.winner, cell.coordinates.at(0) == cell.coordinates.at(1) ? Winner::bob : Winner::alice);
}

TEST(Tables, EachCellHoldsAnInputWithItsAnswer) {
  for (const char* name : {"buckets", "wythoff", "multiples", "token-on-a-graph"}) {
    const OutcomeTable table = tabulate(Game::named(name), {.grid_side = 4}, {.timeout = std::chrono::minutes(1)});
    for (const OutcomeTable::Group& group : table.groups) {
      for (const OutcomeTable::Cell& cell : {group.cells.front(), group.cells.back()}) {
        EXPECT_EQ(solved(Game::named(name), cell.input, {.cases = Cases::single}), cell.answer + '\n') << cell.input;
      }
    }
  }
}

TEST(Tables, ARequestThatMakesNoSenseIsAnError) {
  for (const TableRequest& request : {TableRequest{.ranges = {{"a", {3, 2}}}}, TableRequest{.ranges = {{"c", {1, 2}}}},
                                      TableRequest{.strip_length = 0}, TableRequest{.grid_side = -1}}) {
    EXPECT_EQ(error_of([&] { return tabulate(Game::named("wythoff"), request); }).kind(), ErrorKind::usage);
  }
}

TEST(Tables, JsonHasALineForTheTableAndOneForEachCell) {
  EXPECT_EQ(table_of(kTowardsZero, "--range n=0..8 --json | head -n 3"),
            prints(R"({"axes":["n"],"cells":9,"apparent_period":{"start":0,"length":3},"too_hard":0,"overflowed":0,)"
                   R"("first_overflow":null}
{"input":"0\n","readings":[{"name":"n","value":0}],"coordinates":[0],"winner":"bob","answer":"Bob"}
{"input":"1\n","readings":[{"name":"n","value":1}],"coordinates":[1],"winner":"alice","answer":"Alice"}
)"));
  EXPECT_EQ(table_of(kTowardsZero, "--json --format csv").status, 2);
}

TEST(Tables, JsonDescribesAnOverflow) {
  const Ran ran =
      table_of("def start(): return read(0, 1)\ndef move(n):\n  require(n * 2**62 * 2 > 0)\n  return 0\n", "--json");
  EXPECT_NE(ran.out.find(R"("overflowed":1,"first_overflow":{"kind":"rules","cause":"overflow)"), std::string::npos)
      << ran;
  EXPECT_NE(ran.out.find(R"("location":{"file":"t.game","line":3,)"), std::string::npos) << ran;
  EXPECT_TRUE(ran.out.ends_with("\"winner\":null,\"answer\":null}\n")) << ran;
}

TEST(Tables, ARangeOfOneSizeAddsLengthsOnlyUpToItsEnd) {
  EXPECT_EQ(named_table("nim", {{"n", {1, 7}}}).groups.size(), 7U);
  EXPECT_EQ(named_table("subtraction", {{"n", {1, 1}}}).groups.size(), 5U);
}

TEST(Tables, ABadRangeIsRefusedWithItsCause) {
  for (const auto& [ranges, cause] :
       {std::pair("a", "takes NAME=LO..HI"), std::pair("a=3..2", "takes NAME=LO..HI"),
        std::pair("a=1 --range a=2", "given twice"), std::pair("c=1", "it reads a and b"),
        std::pair("a=-5..-1", "no small input"), std::pair("a=0..10^9", "up to 1,000,000 cells")}) {
    const Ran ran = run(concat("whowins table wythoff --range ", ranges));
    EXPECT_EQ(ran.status, 2);
    EXPECT_NE(ran.err.find(cause), std::string::npos) << ran;
  }
}

TEST(Tables, AnEndlessCellIsUnknownAndStarvesNoOther) {
  const Scratch scratch;
  scratch.write("t.game", "def start(): return read(0, 2)\ndef move(n):\n  require(n <= 0)\n  return n - 1\n");
  EXPECT_EQ(scratch.run("whowins table t.game --format csv --max-memory 8M --timeout 60"),
            (Ran{0, "n,winner,answer\n0,unknown,\n1,bob,Bob\n2,bob,Bob\n",
                 "The search could not finish 1 input. More --timeout or --max-memory may help.\n"}));
  const Ran text = scratch.run("whowins table t.game --max-memory 8M --timeout 60");
  EXPECT_NE(text.out.find(" ? . .\n\nOf those known, the first player loses at n = 1, 2\n"), std::string::npos) << text;
}

TEST(Tables, ALimitMayStopTheListingOfInputs) {
  EXPECT_EQ(table_of(kTowardsZero, "--range n=1..100000 --max-memory 4M").status, 3);
  EXPECT_EQ(run("whowins table wythoff --timeout 1e-9").status, 3);
}

TEST(Tables, CsvKeepsTextAsText) {
  EXPECT_EQ(table_of("WORDS = '@a', 'b,\"c\"'\ndef start(): return read_word('0=+', 1, 2)\n"
                     "def move(s):\n  require(s == '==')\n  return ''\n",
                     "--format csv | grep -e ^s -e == -e 00 -e ^.+,"),
            prints("s,winner,answer\n'+,bob,\"b,\"\"c\"\"\"\n'00,bob,\"b,\"\"c\"\"\"\n'==,alice,'@a\n"));
}

TEST(Tables, SvgKeepsTextAsText) {
  const Ran ran = table_of(concat("WORDS = '</text>&', 'x\xEF\xBF\xBF\\t'\n", kTowardsZero), "--format svg");
  EXPECT_NE(ran.out.find("Alice wins (&#60;/text&#62;&#38;)"), std::string::npos) << ran;
  EXPECT_NE(ran.out.find("Bob wins (x\xEF\xBF\xBD"), std::string::npos) << ran;
}

TEST(Tables, SvgDrawsEachShape) {
  for (const auto& [arguments, drawn] :
       {std::pair("nim --range n=1 --range heap=0..1", R"(x="90" y="76" width="288" height="60" fill="#B34700")"),
        std::pair("nim --range n=1 --range heap=0..999", R"(x="90" y="76" width="1" height="60" fill="#B34700")"),
        std::pair("nim --range n=2 --range heap=0..1", R"(x="378" y="76" width="288" height="288" fill="#B34700")"),
        std::pair("nim --range n=3 --range heap=0..3", R"(x="522" y="94" width="144" height="22" fill="#B34700")")}) {
    const Ran ran = run(concat("whowins table --format svg ", arguments));
    EXPECT_NE(ran.out.find(drawn), std::string::npos) << ran;
  }
}

TEST(Tables, HaveColourOnATerminal) {
  EXPECT_TRUE(Terminal("whowins table wythoff --range a=0..1").shows("\x1B[1;33mB\x1B[0m"));
}

std::optional<std::pair<std::size_t, std::size_t>> period_by_definition(std::string_view outcomes) {
  for (std::size_t period = 1; 3 * period <= outcomes.size(); ++period) {
    for (std::size_t start = 0; 3 * start <= outcomes.size() && start + 3 * period <= outcomes.size(); ++start) {
      if (outcomes.substr(start).starts_with(outcomes.substr(start + period))) return std::pair(start, period);
    }
  }
  return std::nullopt;
}

TEST(Tables, TheApparentPeriodMeetsItsDefinition) {
  Random random(1);
  for (int round = 0; round < 2000 && !HasFailure(); ++round) {
    const std::size_t period = 1 + random.below(8);
    std::string outcomes;
    std::vector<OutcomeTable::Cell> strip;
    for (std::size_t k = 0, size = random.below(40); k < size; ++k) {
      outcomes += k < period || random.below(20) == 0 ? (random.below(3) == 0 ? 'B' : 'A') : outcomes[k - period];
      strip.push_back({.coordinates = {static_cast<Int>(k)}, .winner = Winner::alice, .answer = outcomes.substr(k)});
    }

    std::optional<std::pair<std::size_t, std::size_t>> found;
    if (const auto apparent = commands::apparent_period(strip)) found.emplace(apparent->start, apparent->length);
    EXPECT_EQ(found, period_by_definition(outcomes)) << outcomes;
  }
}

}  // namespace
}  // namespace whowins::test
