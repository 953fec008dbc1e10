// The memory limit and its default, and that `gen` writes all its files or none.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "platform/memory.hpp"
#include "support/errors.hpp"
#include "support/shell.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

constexpr std::string_view kLongAnswers = R"(
CASES = True
def start(): return read(0, 9)
def move(n): lose()
def answer(value, n): return f"Case #{case_number()}: " + "x" * 2000
)";

TEST(MemoryLimit, CoversAllThatACommandHolds) {
#ifdef WHOWINS_SANITIZED
  GTEST_SKIP() << "a sanitizer holds many times the program's own memory";
#endif
  const Scratch scratch;
  scratch.write("answers.game", kLongAnswers);
  scratch.write("heaps.game",
                "def start(): return read_list(read(1, 10**7), 0, 99)\ndef part_move(h): return [choose(range(h))]");
  scratch.write(
      "pairs.game",
      "def start(): return read(0, 10**6), read(0, 10**6)\ndef move(a, b): lose()\ndef claim(a, b): return BOB");
  ASSERT_EQ(scratch.run("{ echo 50000; yes 5 | head -50000; } > cases; { echo 150001; yes 5 | head -150001; } > heaps; "
                        "{ echo [; yes '5,                             ' | head -2000000; echo 5]; } > list"),
            prints(""));

  for (const auto& [command, status] : {std::pair{"solve answers.game cases", 3},
                                        {"solve heaps.game list", 3},
                                        {"explain heaps.game heaps --json", 3},
                                        {"table pairs.game --range a=0..300 --range b=0..300", 3},
                                        {"check pairs.game --timeout 2", 0},
                                        {"check pairs.game --program yes", 1},
                                        {"discover pairs.game --timeout 60", 0},
                                        {"gen chocolate", 0}}) {
    const Ran ran = scratch.run(concat("env time -o peak -q -f %M whowins ", command, " --max-memory 16M >/dev/null"));
    EXPECT_EQ(ran.status, status) << command << ran;
    EXPECT_LT(std::stoi(read_file(scratch.path("peak"))) / 1024, 16 + 14) << command;
  }
}

TEST(MemoryLimit, CoversTheAnswersOfTheLibraryAndKeepsThoseBefore) {
  std::string input = "50000";
  for (int k = 0; k < 50'000; ++k) input += " 5";
  Answers answers;
  const Error error = error_of(
      [&] { solve_into(answers, Game::from_source(kLongAnswers), Input::text(input), {.max_memory = 16 << 20}); });
  EXPECT_NE(error.message().find("split the input"), std::string::npos) << error.what();
  ASSERT_GT(answers.size(), 1000U);
  EXPECT_TRUE(answers.text(answers.size() - 1).starts_with(concat("Case #", answers.size(), ": x")));
}

// The limit of a process that sees these files.
std::optional<std::uint64_t> limit_among(std::string_view memberships,
                                         std::initializer_list<std::pair<std::string_view, std::string_view>> files) {
  const Scratch scratch;
  scratch.write("proc/self/cgroup", memberships);
  for (const auto& [path, text] : files) scratch.write(concat("sys/fs/cgroup/", path), text);
  return platform::control_group_limit(scratch.path());
}

TEST(MemoryLimit, FollowsTheOwnControlGroupAndThoseAboveIt) {
  EXPECT_EQ(limit_among("0::/a/b\n", {{"a/b/memory.max", "500\n"}, {"a/memory.max", "max\n"}, {"c/memory.max", "9\n"}}),
            500U);
  EXPECT_EQ(limit_among("0::/a/b\n", {{"a/b/memory.max", "500\n"}, {"a/memory.max", "400\n"}}), 400U);
  EXPECT_EQ(limit_among("0::/\n", {{"memory.max", "300\n"}}), 300U);
  EXPECT_EQ(limit_among("0::/a\n", {{"a/memory.max", "max\n"}}), std::nullopt);
  EXPECT_EQ(
      limit_among("5:cpu:/x\n4:blkio,memory:/a:b\n0::/\n", {{"memory/a:b/memory.limit_in_bytes", "200\n"},
                                                            {"memory/x/memory.limit_in_bytes", "9\n"},
                                                            {"memory/memory.limit_in_bytes", "9223372036854771712\n"}}),
      200U);
  // A container that has mounted only its own branch.
  EXPECT_EQ(limit_among("4:memory:/docker/f00/job\n",
                        {{"memory/job/memory.limit_in_bytes", "100\n"}, {"memory/memory.limit_in_bytes", "700\n"}}),
            100U);
}

// Its tests are quick to make, and the one with the most cases is the last to be written.
constexpr std::string_view kManyShortCases =
    "CASES = 1, 10**5\ndef start(): return read(0, 40)\ndef move(n): return choose(range(n))\n";

TEST(Gen, LeavesNothingWhenAFileCannotBeWritten) {
  const Scratch scratch;
  scratch.write("my.game", kManyShortCases);
  scratch.write("old/notes.txt", "mine");
  for (const std::string_view folder : {"new", "old"}) {
    const Ran ran = scratch.run(concat("ulimit -f 20; whowins gen my.game --out ", folder));
    EXPECT_TRUE(ran.status == 2 && ran.err.find("File too large") != std::string::npos) << ran;
  }
  EXPECT_EQ(scratch.run("find . | sort"), prints(".\n./my.game\n./old\n./old/notes.txt\n"));
}

TEST(Gen, WritesAllItsFilesOnceOneHasAppeared) {
  const Scratch scratch;
  scratch.write("my.game", kManyShortCases);
  const auto files_after = [&](std::string_view before, std::string_view signal) {
    return scratch
        .run(concat("rm -rf tests; ", before, "whowins gen my.game > /dev/null &\n",
                    "while ! test -e tests/01-smallest.in && kill -0 $!; do :; done; kill -", signal,
                    " $!; wait; ls -A tests"))
        .out;
  };
  const std::string all = files_after("", "0");
  EXPECT_NE(all.find("maximum.out"), std::string::npos);
  EXPECT_EQ(files_after("mkdir tests; ", "TERM"), all);
  EXPECT_EQ(files_after("", "KILL"), all);
}

}  // namespace
}  // namespace whowins::test
