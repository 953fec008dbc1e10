// How a checked program is run: its streams, its memory, its children, and what is quoted when it crashes.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

// Bob wins both inputs.
class CheckedProgram : public testing::Test {
 protected:
  [[nodiscard]] Ran check(std::string_view script, std::string_view rest = "", std::string_view before = "") const {
    scratch_.write("lost.game", "def start(): return read(1, 2)\ndef move(n): lose()\n");
    scratch_.write("my.sh", script);
    return scratch_.run(
        concat(before, "whowins check lost.game --program 'sh my.sh' --timeout 250 --program-timeout 100 ", rest));
  }

  // The lines that a report quotes from this standard error.
  [[nodiscard]] std::string quote_of(std::string_view errors) const {
    scratch_.write("errors", errors);
    const std::string out = check("cat errors >&2; exit 1").out;
    const std::size_t first = out.find('\n') + 1;
    return out.substr(first, out.find("\nInput:") - first);
  }

 private:
  Scratch scratch_;
};

TEST_F(CheckedProgram, RunsRightlyWhicheverOfOurStreamsAreClosed) {
  constexpr std::string_view kRight = "read n && test $n -gt 0 && echo noise >&2 && echo Bob";
  for (const std::string_view closed : {"<&-", "2>&-", "<&- 2>&-"}) {
    EXPECT_EQ(check(kRight, closed), prints("No mistake found.\nCompared with exact search: all 2 valid inputs.\n"))
        << closed;
  }
  for (const std::string_view closed : {">&-", "<&- >&-", "<&- >&- 2>&-"}) {
    // The report cannot be written, but nothing is found.
    EXPECT_EQ(check(kRight, concat("--save found ", closed, "; echo $?; ls found")).out, "2\n") << closed;
  }
}

TEST_F(CheckedProgram, IsQuotedWhereItNamesTheCause) {
  EXPECT_EQ(
      quote_of("====\n==7==ERROR: AddressSanitizer: heap-buffer-overflow\nREAD of size 4\n    #0 in main a.cpp:3\n"
               "SUMMARY: AddressSanitizer: heap-buffer-overflow a.cpp:3\nShadow bytes:\n  00 fa\n==7==ABORTING\n"),
      "  ==7==ERROR: AddressSanitizer: heap-buffer-overflow\n  SUMMARY: AddressSanitizer: heap-buffer-overflow "
      "a.cpp:3\n");
  EXPECT_EQ(quote_of("a.cpp:2:5: runtime error: signed integer overflow\n    #0 in main\n"),
            "  a.cpp:2:5: runtime error: signed integer overflow\n");
  EXPECT_EQ(
      quote_of("n = 4\nTraceback (most recent call last):\n  File \"a.py\", line 1\n    raise Stuck(n)\nStuck: 4\n"),
      "  Stuck: 4\n");
  EXPECT_EQ(quote_of("\nthread 'main' panicked at a.rs:1:9:\nindex out of bounds\nnote: run with `RUST_BACKTRACE=1`\n"),
            "  thread 'main' panicked at a.rs:1:9:\n  index out of bounds\n");
  EXPECT_EQ(
      quote_of("a.js:1\na.x\n  ^\n\nTypeError: a is undefined\n    at Object.<anonymous> (a.js:1:3)\n\nNode.js v20\n"),
      "  TypeError: a is undefined\n");

  EXPECT_EQ(quote_of("Traceback (most recent call last):\n  File \"a.py\", line 1\nValueError: \nno move\n"),
            "  ValueError:\n  no move\n");

  std::string java = "Exception in thread \"main\" java.lang.StackOverflowError\n";
  for (int frame = 0; frame < 1024; ++frame) java += concat("\tat Main.", std::string(100, 'f'), "(Main.java:3)\n");
  EXPECT_EQ(quote_of(java), "  Exception in thread \"main\" java.lang.StackOverflowError\n");
}

TEST_F(CheckedProgram, IsOtherwiseQuotedByItsLastLines) {
  EXPECT_EQ(quote_of("out of \x1B[1mluck\r\n\nbye\n"), "  out of \\x1B[1mluck\n  bye\n");
  EXPECT_EQ(quote_of(""), "");
}

TEST_F(CheckedProgram, IsChargedForTheMemoryOfAllItsChildren) {
  // Each `tail` holds 40 MB, and then waits to write it.
  constexpr std::string_view kHog = "head -c 40000000 /dev/zero | tail -c 40000000 | sleep 200";
  for (const std::string& script : {concat(kHog, " & ", kHog), concat("(setsid sh -c '", kHog, "' &); ", kHog)}) {
    const Ran ran = check(script, "--max-memory 64M --threads 1");
    EXPECT_TRUE(ran.status == 1 && ran.out.starts_with("The solution uses more than 64 MiB of memory.")) << ran;
  }
  EXPECT_EQ(check("head -c 40000000 /dev/zero | tail -c 40000000 >/dev/null; echo Bob", "--max-memory 64M").status, 0);
}

TEST_F(CheckedProgram, DoesNotOutliveAnyFatalSignal) {
  for (const std::string_view signal : {"QUIT", "USR1", "ALRM", "XCPU", "ABRT", "40"}) {
    const Ran ran =
        check(concat("setsid sleep 200 & echo $! $$ > pids; kill -", signal, " $PPID; sleep 200"),
              "--threads 1; test $? -gt 128 && for pid in $(cat pids); do test -e /proc/$pid || echo gone; done",
              "ulimit -c 0; ");
    EXPECT_EQ(ran.out, "gone\ngone\n") << signal << ran;
  }
}

}  // namespace
}  // namespace whowins::test
