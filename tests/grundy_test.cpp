// Heap games through the library and the command.
#include <gtest/gtest.h>

#include <array>

#include <whowins/whowins.hpp>

#include "base/text.hpp"
#include "support/errors.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

struct PublishedPeriod {
  std::string_view code;
  std::int64_t preperiod;
  std::int64_t period;
};

// docs/grundy.md has the sources. The two longest are left to the benchmark.
constexpr auto kPublishedPeriods = std::to_array<PublishedPeriod>({
    {"0.51", 1, 1},       {"0.32", 1, 3},      {"0.15", 1, 10},          {"4.3", 2, 2},         {"0.373", 2, 28},
    {"0.11", 3, 1},       {"0.52", 4, 4},      {"4.12", 6, 7},           {"0.772", 8, 4},       {"4.766", 19, 20},
    {"0.176", 24, 8},     {"0.375", 37, 18},   {"0.137", 52, 34},        {"0.07", 53, 34},      {"0.4", 54, 34},
    {"0.77", 71, 12},     {"0.124", 122, 62},  {"0.44", 143, 24},        {"0.044", 214, 36},    {"0.177", 497, 20},
    {"0.644", 3256, 442}, {"0.127", 46578, 4}, {"0.16", 105351, 149459}, {"0.56", 326640, 144},
});

TEST(Grundy, ProvesThePublishedPeriods) {
  for (const auto& [code, preperiod, period] : kPublishedPeriods) {
    const GrundyValues values = grundy(Game::load(code), 1 << 20);
    EXPECT_EQ(values.preperiod(), preperiod) << code;
    EXPECT_EQ(values.period(), period) << code;
  }
}

TEST(Grundy, ClaimsNoPeriodOneHeapShortOfItsProof) {
  EXPECT_EQ(grundy(Game::load("0.77"), 166).period(), std::nullopt);
  EXPECT_EQ(grundy(Game::load("0.77"), 167).period(), 12);
  EXPECT_EQ(grundy(Game::load("0.77")).last_heap(), 167);
  // Both start with zeros from heap 0 on, which would pass for a period if heap 0 counted.
  EXPECT_EQ(grundy(Game::load("0.4"), 2).period(), std::nullopt);
  EXPECT_EQ(grundy(Game::load("4."), 1).period(), std::nullopt);
}

TEST(Grundy, TheEngineAgreesWithTheRuleFiles) {
  for (const char* name :
       {"kayles", "dawsons-chess", "dawsons-kayles", "grundys-game", "0.", "4.", "4.3", ".6", "0.1245"}) {
    const Game game = Game::load(name);
    const GrundyValues fast = grundy(game, 300);
    const GrundyValues searched = grundy(Game::from_source(game.source()), 300);
    EXPECT_EQ(searched.period(), std::nullopt);
    for (int heap = 0; heap <= 300; ++heap) ASSERT_EQ(fast.at(heap), searched.at(heap)) << name << ' ' << heap;
  }
}

TEST(Grundy, TreblecrossAgreesWithItsRuleFile) {
  const Game game = Game::named("treblecross");
  const GrundyValues values = grundy(game, 40);
  EXPECT_EQ(values.last_heap(), 40);
  for (int strip = 3; strip <= 40; ++strip) {
    const std::string input = concat(strip);
    const Answers answers = solve(game, Input::text(input), {.method = strip <= 13 ? Method::search : Method::claim});
    EXPECT_EQ(answers.winner(0), values.at(strip) != 0 ? Winner::alice : Winner::bob) << strip;
  }
}

TEST(Grundy, KnowsOnlyWhatItComputedOrProved) {
  const GrundyValues nim = grundy(Game::named("nim"), 300);
  EXPECT_EQ(nim.largest(), 300);
  EXPECT_EQ(error_of([&] { return nim.at(301); }).kind(), ErrorKind::usage);
  EXPECT_EQ(error_of([&] { return nim.at(-1); }).kind(), ErrorKind::usage);
  EXPECT_EQ(error_of([] { return grundy(Game::named("nim"), -1); }).kind(), ErrorKind::usage);
  EXPECT_EQ(grundy(Game::named("kayles")).at(1'000'000'000'000'000'000), 1);
}

TEST(Grundy, PrintsEachFormat) {
  EXPECT_EQ(run("whowins grundy 0.77 --to 50 --json"),
            prints(R"({"heaps":50,"preperiod":null,"period":null,"largest":8,"largest_at":27})"
                   "\n"));
  EXPECT_EQ(run("whowins grundy 0.77 --to 0"),
            prints("heaps    0 to 0\nvalues   0\nlargest  0, first at heap 0\nperiod   none proved\n"));
  EXPECT_EQ(run("whowins grundy 0.77 --to 2 --format csv"), prints("heap,value\n0,0\n1,1\n2,2\n"));
  EXPECT_EQ(run("whowins grundy 0.33 --to 100 --values | tail -n 3"), prints("2\n0\n1\n"));
}

TEST(Grundy, PlotsStaySmall) {
  for (const char* arguments : {"0.354 --to 1000000", "0.77 --to 9223372036854775807", "0. --to 0"}) {
    const Ran ran = run(concat("whowins grundy --format svg ", arguments));
    EXPECT_TRUE(ran.out.ends_with("</svg>\n")) << ran.err;
    EXPECT_NE(ran.out.find("\nM0 400h"), std::string::npos) << "heap 0 has no point";
    EXPECT_LT(ran.out.size(), 100'000U);
  }
}

TEST(Grundy, PlotsKeepANameAsText) {
  const Ran ran = run("whowins games nim --source > '<a&b>.game'; whowins grundy '<a&b>.game' --to 9 --format svg");
  EXPECT_NE(ran.out.find("of &#60;a&#38;b&#62;.game,"), std::string::npos) << ran;
}

TEST(Grundy, SaysHowFarItGotAtALimit) {
  const Scratch scratch;
  scratch.write("one.game",
                "def start(): return [read(0, 9)]\ndef part_move(n):\n    require(n > 0)\n    return [n - 1]\n");
  for (const char* game : {"0.354", "one.game"}) {
    const Ran ran = scratch.run(concat("whowins grundy --to 1000000000 --max-memory 1M ", game));
    EXPECT_EQ(ran.status, 3) << game;
    EXPECT_EQ(ran.out, "");
    EXPECT_NE(ran.err.find("was reached\n  heaps 0 to "), std::string::npos) << ran.err;
  }
  EXPECT_EQ(run("whowins grundy grundys-game --to 2000000001").status, 3);
}

TEST(Grundy, ATimeLimitEndsWorkThatWouldNot) {
  for (const char* arguments : {"0.6 --to 1000000000", "nim --to 1000000000", "0.77 --to 1000000000000 --values"}) {
    const Ran ran = run(concat("whowins grundy --timeout 0.05 ", arguments, " > /dev/null"));
    EXPECT_EQ(ran.status, 3) << arguments;
    EXPECT_NE(ran.err.find("time limit"), std::string::npos) << ran;
  }
}

TEST(Grundy, RefusesWhatItCannotDo) {
  for (const char* arguments : {"0.78", "chomp", "subtraction", "0.77 --to -1", "0.77 --to 1e6", "0.77 --format png",
                                "0.77 --json --values", "0.77 --values --format csv", "0.77 --json --format svg"}) {
    const Ran ran = run(concat("whowins grundy ", arguments));
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_EQ(ran.out, "");
  }
}

}  // namespace
}  // namespace whowins::test
