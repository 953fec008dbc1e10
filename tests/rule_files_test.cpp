// Rule files through the library and the command: loading, errors, limits and threads.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/errors.hpp"
#include "support/shell.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

// The mover loses at multiples of 3. A heap of 13 divides by zero.
constexpr std::string_view kTakeOneOrTwo = R"("""Take one or two."""
CASES = True
def start():
    heap = read(0, 10**15)
    return heap, heap - 13
def move(heap, luck):
    take = choose([1, 2]) * luck // luck
    require(take <= heap)
    return heap - take, 1
def claim(heap, luck):
    return ALICE if heap % 3 else BOB
)";

constexpr std::string_view kNoMoves = "def move(n):\n    require(False)\n    return n\n";
constexpr std::uint64_t kLittleMemory = 16 << 20;

bool mentions(const Error& error, std::string_view text) { return error.message().find(text) != std::string::npos; }

// A file that runs these statements in one of the places where rules can run.
std::vector<std::string> in_every_place(std::string_view statements) {
  const std::string work = concat("def work():\n", statements, "\n    return 1\n");
  return {concat(work, "X = work()\ndef start(): return 0\n", kNoMoves),
          concat(work, "def start(): return work()\n", kNoMoves),
          concat(work, "def start(): return 0\ndef move(n): return work()\n"),
          concat(work, "def start(): return 0\ndef answer(value, n): return work()\n", kNoMoves)};
}

TEST(RuleFiles, LoadFromANameAPathOrAText) {
  const Scratch scratch;
  scratch.write("take.game", kTakeOneOrTwo);
  const std::string path = scratch.path("take.game");
  for (const Game& game : {Game::load(path), Game::from_file(path), Game::from_source(kTakeOneOrTwo)}) {
    EXPECT_EQ(game.description(), "Take one or two.");
    EXPECT_EQ(solved(game, "2  3 4"), "Bob\nAlice\n");
  }
  EXPECT_EQ(solved(Game::load("nim"), "3  1 2 3"), "Bob\n");
  EXPECT_EQ(error_of([] { return Game::load("no-such.game"); }).kind(), ErrorKind::io);
  EXPECT_EQ(error_of([] { return Game::load("no-such"); }).kind(), ErrorKind::usage);
}

TEST(RuleFiles, AnErrorHasItsPlace) {
  const Error error = error_of([] { return Game::from_source("def start():\n    return reed(1, 2)\n", "mine"); });
  EXPECT_EQ(error.kind(), ErrorKind::rules);
  EXPECT_STREQ(error.what(),
               "mine:2:12: unknown function 'reed'\n"
               "  2 |     return reed(1, 2)\n"
               "    |            ^~~~\n"
               "  hint: did you mean 'read'?");
}

TEST(RuleFiles, OneRunShowsEachErrorThatDoesNotFollowFromAnother) {
  const Error error = error_of([] {
    return Game::from_source(R"(import numpy
def start():
    n = reed(1, 9)
    return n + 1
def half(n):
    return n / 2
def move(n):
    size = len(3)
    return half(n) + size + numpy.zeros(n)
def result(n):
    return 1 > 0
)");
  });
  std::vector<UInt> lines{error.location().line};
  for (const Diagnostic& other : error.diagnostic().others) lines.push_back(other.location.line);
  EXPECT_EQ(lines, (std::vector<UInt>{1, 3, 6, 8, 11})) << error.what();

  std::string many = "def start():\n    return 0\ndef move(n):\n";
  for (int k = 0; k < 30; ++k) many += concat("    unknown", k, "()\n");
  EXPECT_EQ(error_of([&] { return Game::from_source(many); }).diagnostic().others.size(), 9U);
}

TEST(RuleFiles, SetsDictsAndNoneShowInLabelsAndInJson) {
  const Scratch scratch;
  scratch.write("my.game", R"(
def start():
    return {frozenset([2, 1])}, {"b": None}, float("inf")
def move(left, taken, bound):
    part = choose(left)
    taken["a"] = len(part)
    return left - {part}, taken, -bound
)");
  EXPECT_NE(scratch.run("whowins explain my.game")
                .out.find("part={1, 2}  -> left=set(), taken={'b': None, 'a': 2}, bound=-inf"),
            std::string::npos);
  EXPECT_NE(scratch.run("whowins explain my.game --json").out.find(R"("position":[[],[["b",null],["a",2]],"-inf"])"),
            std::string::npos);
}

TEST(RuleFiles, SizeAndNestingHaveLimits) {
  std::string long_sum = "X = n";
  for (int k = 0; k < 100'000; ++k) long_sum += "+n";
  for (const std::string& source : {std::string((1U << 20) + 1, '\n'), "X = " + std::string(100'000, '['),
                                    "X = " + std::string(100'000, '-') + '1', long_sum}) {
    const Error error = error_of([&] { return Game::from_source(source); });
    EXPECT_TRUE(mentions(error, "MiB") || mentions(error, "deep")) << error.what();
  }
}

TEST(RuleFiles, ATimeoutStopsSlowWorkAnywhere) {
  for (const char* slow : {"    n = 0\n    while n >= 0: n = 1", "    ('a' * 10**6).find('a' * 10**5 + 'b')",
                           "    a = [0] * 10**6\n    for x in a: a.count(x)",
                           "    from itertools import count\n    sum(0 for _ in filter(None, count()))"}) {
    for (const std::string& source : in_every_place(slow)) {
      const Error error = error_of([&] { return solved(Game::from_source(source), "", {.timeout = Seconds(0.02)}); });
      EXPECT_TRUE(error.kind() == ErrorKind::limit && mentions(error, "time limit") && mentions(error, "hint"))
          << source << error.what();
    }
  }
}

TEST(RuleFiles, TheMemoryLimitStopsGrowthAnywhere) {
  for (const char* greedy :
       {"    [0] * 10**15", "    a = [[1]]\n    for x in a: a.append([1])", "    str([[[0] * 10**4] * 10**4] * 10**4)",
        "    len({(k,) * 999: {k} for k in range(10**9)})"}) {
    for (const std::string& source : in_every_place(greedy)) {
      const Error error =
          error_of([&] { return solved(Game::from_source(source), "", {.max_memory = kLittleMemory}); });
      EXPECT_TRUE(error.kind() == ErrorKind::limit && mentions(error, "16 MiB") && mentions(error, "hint"))
          << source << error.what();
    }
  }
}

TEST(RuleFiles, GarbageDoesNotCountAgainstTheLimit) {
  const Game game = Game::from_source(concat(
      "def start(): return sum(len([k] * 10**4) for k in range(2000))\ndef answer(value, n): return n\n", kNoMoves));
  EXPECT_EQ(solved(game, "", {.max_memory = kLittleMemory}), "20000000\n");
}

TEST(RuleFiles, ThreadsShareManyCases) {
  std::string input = "5000";
  std::string expected;
  for (int k = 0; k < 5000; ++k) {
    const int heap = 14 + k * 7919 % 1000;
    input += concat(' ', heap);
    expected += heap % 3 == 0 ? "Bob\n" : "Alice\n";
  }
  for (const unsigned threads : {1U, 2U, 5U}) {
    for (const Method method : {Method::search, Method::claim})
      EXPECT_EQ(solved(Game::from_source(kTakeOneOrTwo), input, {.method = method, .threads = threads}), expected);
  }
}

TEST(RuleFiles, ThreadsKeepJustTheAnswersBeforeAFailure) {
  for (const auto& [heap, kind] : {std::pair{"13", ErrorKind::rules}, {"10^15", ErrorKind::limit}}) {
    for (const unsigned threads : {1U, 2U, 5U}) {
      Answers answers;
      const std::string input = concat("5  3 4 ", heap, " 5 6");
      const Error error = error_of([&] {
        solve_into(answers, Game::from_source(kTakeOneOrTwo), Input::text(input),
                   {.threads = threads, .max_memory = kLittleMemory});
      });
      EXPECT_EQ(error.kind(), kind) << error.what();
      EXPECT_EQ(text_of(answers), "Bob\nAlice\n");
    }
  }
}

class RuleFileCommand : public testing::Test {
 protected:
  static Ran solve_with(std::string_view options, std::string_view input) {
    const Scratch scratch;
    scratch.write("take.game", kTakeOneOrTwo);
    return scratch.run(concat("whowins solve take.game ", options), input);
  }
};

TEST_F(RuleFileCommand, SearchesUnlessAskedForTheClaim) {
  EXPECT_EQ(solve_with("--json", "1 4"), prints("{\"case\":1,\"winner\":\"alice\",\"answer\":\"Alice\"}\n"));
  EXPECT_EQ(solve_with("--by claim --single", "10^15"), prints("Alice\n"));
  const Ran ran = run("whowins solve cram --by claim", "2 2");
  EXPECT_TRUE(ran.status == 2 && ran.err.starts_with("whowins: error: cram has no claim")) << ran;
}

TEST_F(RuleFileCommand, ALimitExitsWith3AfterTheEarlierAnswers) {
  const Ran ran = solve_with("--max-memory 16M", "3  3 10^15 4");
  EXPECT_TRUE(ran.status == 3 && ran.out == "Bob\n" && ran.err.find("in case 2 after") != std::string::npos) << ran;
}

TEST_F(RuleFileCommand, ATimeLimitEndsASearchThatWouldNot) {
  const Ran ran = solve_with("--timeout 0.05", "2  10^15 4");
  EXPECT_TRUE(ran.status == 3 && ran.out.empty() && ran.err.find("time limit") != std::string::npos) << ran;
}

TEST_F(RuleFileCommand, AFaultShowsThePositionAndNoAnswer) {
  const Ran ran = solve_with("", "2  3 13");
  EXPECT_TRUE(ran.status == 2 && ran.out.empty() && ran.err.starts_with("take.game:7:")) << ran;
  EXPECT_NE(ran.err.find("position: heap=13, luck=0, with Alice to move"), std::string::npos) << ran;
}

TEST_F(RuleFileCommand, ASearchShowsProgressAndEndsOnCtrlC) {
  Terminal terminal("trap : INT; echo 8 8 | whowins solve domineering");
  ASSERT_TRUE(terminal.shows(" positions, "));
  terminal.type("\x03");
  const Ran ran = terminal.finish();
  EXPECT_EQ(ran.status, 130);
  EXPECT_GT(ran.out.rfind("\r\x1B[K"), ran.out.rfind(" positions, ")) << ran;
}

}  // namespace
}  // namespace whowins::test
