// The command on a terminal: the prompt, colour, progress, and users' text.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

constexpr std::string_view kEndlessInput = "{ echo 10^18; yes 5; } | whowins solve chocolate";

TEST(OnATerminal, SaysWhatToType) {
  Terminal terminal("whowins solve chocolate");
  ASSERT_TRUE(terminal.shows("Ctrl-D"));
  terminal.type("3\n5 8 2\n\x04");
  EXPECT_EQ(terminal.finish(), prints("Input: N, then the N sizes.\n"
                                      "Type or paste the input, then press Ctrl-D on an empty line.\n"
                                      "3\n5 8 2\nBob\n"));
}

TEST(OnATerminal, ShowsNoProgressWhileItWaitsForTyping) {
  // Nothing is ever typed, and the limit lies past the time at which progress is first due.
  EXPECT_EQ(Terminal("NO_COLOR=1 whowins solve chocolate --timeout 0.6").finish(),
            (Ran{3,
                 "Input: N, then the N sizes.\nType or paste the input, then press Ctrl-D on an empty line.\n"
                 "whowins: error: the time limit of 0.6 s was reached\n"}));
}

TEST(OnATerminal, ErrorsHaveColourUnlessItIsUnwanted) {
  EXPECT_TRUE(Terminal("whowins solve nothing").shows("\x1B[1;31merror: \x1B[0m"));
  EXPECT_FALSE(Terminal("NO_COLOR=1 whowins solve nothing").shows("\x1B"));
  EXPECT_FALSE(Terminal("whowins games | cat").shows("\x1B"));
  EXPECT_FALSE(Terminal("TERM=dumb whowins solve nothing").shows("\x1B"));
  EXPECT_FALSE(Terminal(concat("export TERM=dumb; ", kEndlessInput, " --timeout 0.6")).shows("\x1B"));
}

// Every text in it has an escape, a control beyond ASCII and a change of direction.
constexpr std::string_view kWriteUnrulyGame = R"sh(
printf '"""Title \033]0;\302\233\342\200\256.\n\nInput: \033\302\233\342\200\256"""\n' > my.game
cat >> my.game <<'END'
BAD = "\x1b[1m" + chr(0x9b) + chr(0x202e)
def start(): return read(1, 3), BAD
def move(n, text):
    word = choose([BAD, BAD + "!"])
    require(n > 0)
    return n - 1, word
def answer(value, n, text): return f"{value}\n{BAD}"
def claim(n, text): return "\x1b[1m\u009b\u202e"
END
echo 2 > in
)sh";

TEST(OnATerminal, NoUsersTextActsOnIt) {
  for (const std::string_view command :
       {"games ./my.game", "games ./my.game --source", "solve my.game in", "solve my.game in --json",
        "explain my.game in", "explain my.game in --json", "play my.game in < /dev/null",
        "play my.game in --json < /dev/null", "table my.game --format csv --timeout 60",
        "table my.game --json --timeout 60", "games ./my.game --json", "check my.game", "export my.game"}) {
    const Ran ran = Terminal(concat(kWriteUnrulyGame, "NO_COLOR=1 whowins ", command)).finish();
    EXPECT_LE(ran.status, 1) << command << ran;
    EXPECT_TRUE(lowercase(ran.out).find("9b") != std::string::npos || command.starts_with("export")) << command << ran;
    for (const char* control : {"\x1B", "\u009B", "\xE2\x80\xAE"}) {  // NOLINT(misc-misleading-bidirectional)
      EXPECT_EQ(ran.out.find(control), std::string::npos) << command << ran;
    }
  }
}

TEST(UsersText, StaysExactForProgramsAndShowsAsLinesForPeople) {
  EXPECT_EQ(run(concat(kWriteUnrulyGame, "whowins solve my.game in | tail -1 | od -An -tx1")),
            prints(" 1b 5b 31 6d c2 9b e2 80 ae 0a\n"));
  EXPECT_EQ(run(concat(kWriteUnrulyGame, "whowins explain my.game in | sed -n 2,4p")),
            prints("Bob wins, and the answer is:\n  -1\n  \\x1B[1m\\u009B\\u202E\n"));
  EXPECT_EQ(run(concat(kWriteUnrulyGame, "whowins games ./my.game | sed -n 3p")),
            prints("Title \\x1B]0;\\u009B\\u202E.\n"));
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
