// The command on a terminal: the prompt, colour and progress.
#include <chrono>
#include <thread>

#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace whowins::test {
namespace {

constexpr std::string_view kEndlessInput = "{ echo 10^18; yes 5; } | whowins solve chocolate";

TEST(OnATerminal, SaysWhatToTypeAndShowsNoProgressMeanwhile) {
  Terminal terminal("whowins solve chocolate");
  ASSERT_TRUE(terminal.shows("Ctrl-D"));
  std::this_thread::sleep_for(std::chrono::milliseconds(500));  // until progress would be due
  terminal.type("3\n5 8 2\n\x04");
  EXPECT_EQ(terminal.finish(), prints("Input: N, then the N sizes.\n"
                                      "Type or paste the input, then press Ctrl-D on an empty line.\n"
                                      "3\n5 8 2\nBob\n"));
}

TEST(OnATerminal, ErrorsHaveColourUnlessItIsUnwanted) {
  EXPECT_TRUE(Terminal("whowins solve nothing").shows("\x1B[1;31merror: \x1B[0m"));
  EXPECT_FALSE(Terminal("NO_COLOR=1 whowins solve nothing").shows("\x1B"));
  EXPECT_FALSE(Terminal("whowins games | cat").shows("\x1B"));
}

TEST(OnATerminal, ALongReadShowsProgressAndCtrlCErasesIt) {
  Terminal terminal("trap : INT; " + std::string(kEndlessInput));
  ASSERT_TRUE(terminal.shows("reading: "));
  terminal.type("\x03");
  const Ran ran = terminal.finish();
  EXPECT_EQ(ran.status, 130);
  EXPECT_GT(ran.out.rfind("\r\x1B[K"), ran.out.rfind("reading: ")) << ran;
}

TEST(OnATerminal, ProgressStaysOutOfALog) {
  EXPECT_EQ(run(std::string(kEndlessInput) + " --timeout 0.6").err,
            "whowins: error: the time limit of 0.6 s was reached\n");
}

}  // namespace
}  // namespace whowins::test
