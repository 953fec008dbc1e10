// The command with files and pipes.
#include <gtest/gtest.h>

#include "base/cpu.hpp"
#include "base/text.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

constexpr std::string_view kThreeCases = "3\n1\n3\n2\n2 4\n2\n1 1\n";

TEST(CommandLine, SolvesAFileARedirectionAndAPipe) {
  const Scratch scratch;
  scratch.write("-my cases.txt", kThreeCases);
  for (const char* command : {"whowins solve buckets './-my cases.txt'", "whowins solve buckets -- '-my cases.txt'",
                              "whowins solve buckets", "cat | whowins solve buckets -"}) {
    EXPECT_EQ(scratch.run(command, kThreeCases), prints("Alice\nBob\nDraw\n")) << command;
  }
  EXPECT_EQ(run("read -r skipped; whowins solve chocolate", "9 9\n3\n5 8 2"), prints("Bob\n"));
}

TEST(CommandLine, PrintsJson) {
  EXPECT_EQ(run("whowins solve buckets --json", kThreeCases), prints(R"({"case":1,"winner":"alice","answer":"Alice"}
{"case":2,"winner":"bob","answer":"Bob"}
{"case":3,"winner":"draw","answer":"Draw"}
)"));
}

TEST(CommandLine, IsToldWhetherCasesAreCounted) {
  EXPECT_EQ(run("whowins solve chocolate --cases", "2 1 1 1 2"), prints("Alice\nBob\n"));
  EXPECT_EQ(run("whowins solve --single buckets", "2 1 1"), prints("Draw\n"));
}

TEST(CommandLine, PrintsNoAnswerOfABadInput) {
  EXPECT_EQ(run("cat > in.txt; whowins solve buckets in.txt", "2\n1 1\n1 x\n"),
            refuses("in.txt:3:3: error: case 2: expected a bucket size, found 'x', which is not a number\n"));
}

TEST(CommandLine, ExplainsWrongUsage) {
  for (const auto& [arguments, message] : {
           std::pair{"", "a command is needed"},
           {"slove", "did you mean 'solve'?"},
           {"buckets", "did you mean 'whowins solve buckets'?"},
           {"solve", "GAME is required"},
           {"solve choclate", "did you mean 'chocolate'?"},
           {"solve xyzzy", "list the games with 'whowins games'"},
           {"solve buckets --jsno", "did you mean '--json'?"},
           {"solve buckets a b", "one argument too many: 'b'"},
           {"solve buckets --cases --single", "excludes"},
           {"solve buckets --threads 0", "--threads takes a number from 1 to 256, not '0'"},
           {"solve buckets --timeout nan", "--timeout takes a positive number of seconds"},
           {"solve buckets missing", "cannot read 'missing': No such file or directory"},
           {"solve buckets .", "cannot read '.': it is a folder"},
           {"solve buckets <&-", "cannot read '<stdin>'"},
           {R"sh(solve "$(printf '\033[2J')")sh", R"(there is no game '\x1B[2J')"},
           {"games --source", "--source needs a game"},
       }) {
    const Ran ran = run(concat("whowins ", arguments));
    EXPECT_TRUE(ran.status == 2 && ran.out.empty() && ran.err.find(message) != std::string::npos) << arguments << ran;
  }
}

TEST(CommandLine, HelpShowsExamples) {
  for (const char* arguments : {"--help", "-h", "help", "help solve", "solve --help", "games -h"}) {
    const Ran ran = run(concat("whowins ", arguments));
    EXPECT_TRUE(ran.status == 0 && ran.out.find("Examples:\n  whowins ") != std::string::npos) << arguments << ran;
  }
}

TEST(CommandLine, ShowsTheGames) {
  EXPECT_EQ(run("whowins games | cut -d' ' -f1 | grep -cxE 'buckets|chocolate|multiples'"), prints("3\n"));
  EXPECT_EQ(run("whowins games chocolate | tail -n 1"), prints("Input: N, then the N sizes.\n"));
  EXPECT_EQ(run("whowins games buckets --source"), prints(read_file(source_root() / "games/buckets.game")));
}

TEST(CommandLine, ShowsTheGamesAsJson) {
  EXPECT_EQ(run("whowins games --json | wc -l"), run("whowins games | wc -l"));
  EXPECT_EQ(run("cat > g.game; whowins games g.game --json",
                "'''One.\n\nTwo.'''\ndef start(): return read(0, 1)\ndef move(n): return n\n"),
            prints(R"({"name":"g.game","summary":"One.","description":"One.\n\nTwo.",)"
                   R"("source":"'''One.\n\nTwo.'''\ndef start(): return read(0, 1)\ndef move(n): return n\n"})"
                   "\n"));
}

TEST(CommandLine, TheEnvironmentChoosesTheKernel) {
  for (const Kernel kernel : available_kernels()) {
    EXPECT_EQ(run(concat("WHOWINS_KERNEL=", kernel_name(kernel), " whowins --version | cut -d' ' -f3-")),
              prints(concat('(', kernel_name(kernel), " kernels)\n")));
  }
  const Ran ran = run("WHOWINS_KERNEL=mmx whowins solve chocolate", "1 1");
  EXPECT_EQ(ran.status, 2);
  EXPECT_TRUE(ran.err.starts_with("whowins: error: WHOWINS_KERNEL is 'mmx', but this processor has: portable")) << ran;
}

TEST(CommandLine, AClosedPipeEndsQuietly) {
  EXPECT_EQ(run("{ echo 500000; yes 0 | head -n 500000; } > in.txt\n"
                "{ whowins solve buckets in.txt; echo $? > status; } | head -n 1; cat status"),
            prints("Draw\n0\n"));
}

TEST(CommandLine, AFullDiskIsAnError) {
  for (const char* arguments : {"solve buckets", "solve buckets --json", "games", "--help"}) {
    EXPECT_EQ(run(concat("whowins ", arguments, " > /dev/full"), kThreeCases),
              refuses("whowins: error: cannot write the results: No space left on device\n"));
  }
}

TEST(CommandLine, ATimeoutEndsASilentOrEndlessInput) {
  const Ran gave_up{3, "", "whowins: error: the time limit of 0.1 s was reached\n"};
  EXPECT_EQ(run("mkfifo silent; whowins solve buckets --timeout 0.1 <> silent"), gave_up);
  EXPECT_EQ(run("yes '' | whowins solve buckets --timeout 0.1"), gave_up);
}

TEST(CommandLine, AnErrorKeepsItsPlaceUnderThreads) {
  const Scratch scratch;
  ASSERT_EQ(scratch.run("{ echo 400001; seq 300000; echo -5; seq 100000; } > in.txt"), prints(""));
  for (const int threads : {1, 2, 7}) {
    EXPECT_EQ(scratch.run(concat("whowins solve chocolate in.txt --threads ", threads)),
              refuses("in.txt:300002:1: error: case 1: expected a stack size of 0 or more, found '-5'\n"));
  }
}

}  // namespace
}  // namespace whowins::test
