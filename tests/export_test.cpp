// Compiles what `export` prints, and compares it with the claim as the VM runs it.
#include <gtest/gtest.h>

#include <whowins/whowins.hpp>

#include "base/text.hpp"
#include "support/catalogue.hpp"
#include "support/names.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

Ran build_export(const Scratch& scratch, const std::string& game) {
  return scratch.run("whowins export " + game + " > solution.cpp && c++ -std=c++17 -O0 -Wall -Werror solution.cpp");
}

void expect_answers_of_claim(const Scratch& scratch, const std::string& game, std::string_view input) {
  const Ran expected = scratch.run("whowins solve --by claim " + game, input);
  ASSERT_EQ(expected.status, 0) << expected;
  EXPECT_EQ(scratch.run("./a.out", input), expected) << input.substr(0, 200);
}

class ExportedGame : public testing::TestWithParam<std::string> {};

TEST_P(ExportedGame, AnswersAsItsClaimDoes) {
  const Scratch scratch;
  ASSERT_EQ(build_export(scratch, GetParam()), prints(""));
  expect_answers_of_claim(scratch, GetParam(), read_file(source_root() / "examples" / (GetParam() + ".txt")));
  // A short time usually gives enough inputs. A slow machine gets more.
  Ran generated{.status = 3};
  for (int tenths = 3; generated.status == 3 && tenths < 1000; tenths *= 4) {
    generated = scratch.run(concat("whowins gen ", GetParam(), " --timeout ", tenths, "e-1"));
  }
  ASSERT_EQ(generated.status, 0) << generated;
  for (const auto& entry : std::filesystem::directory_iterator(scratch.path("tests"))) {
    if (entry.path().extension() == ".in") expect_answers_of_claim(scratch, GetParam(), read_file(entry.path()));
  }
}

INSTANTIATE_TEST_SUITE_P(All, ExportedGame, testing::ValuesIn(games_with_claims()),
                         [](const auto& game) { return test_name(game.param); });

constexpr std::string_view kNoMoves = "def move(n):\n    require(False)\n    return n\n";

void expect_faithful_export(const std::string& rules, std::string_view input) {
  const Scratch scratch;
  scratch.write("my.game", rules + std::string(kNoMoves));
  ASSERT_EQ(build_export(scratch, "my.game"), prints(""));
  expect_answers_of_claim(scratch, "my.game", input);
}

TEST(Export, SharesListsAsPythonDoes) {
  expect_faithful_export(R"py(
def start():
    return [[read(0, 9)]] * 2
def grow(a):
    a.append(len(a))
    return a
def answer(value, n):
    n[0][0] += 1
    rows = [[0]] * 3
    rows[0].append(1)
    for row in rows:
        grow(row)[-1] += 1
    queue = [5]
    for x in queue:
        if x > 0:
            queue += [x - 2]
    queue[1:3] = queue[::-1]
    return f"{n} {rows} {queue} {queue.pop()} {queue} {(1, 'a') * 2}"
def claim(n):
    return answer(0, n)
)py",
                         "4");
}

TEST(Export, ReadsInOrderAndRoundsDown) {
  expect_faithful_export(R"py(
CASES = "eof"
def start():
    global int_, EOF
    EOF = read(-9, 9) - 2 * read(-9, 9)
    if EOF == 0:
        stop()
    if EOF < 0:
        set_turn(BOB)
    int_ = divmod(read(-9, 9), read(-9, 9))
    return read(-9, 9)
def size(double):
    return len(double)
def answer(value, n):
    return f'Case #{case_number()}: "??/\\', turn(), EOF // 4, n % -4, int_[0], int_[1], size([n]), 1 << 40
def claim(n):
    return answer(0, n)
)py",
                         "1 4 -7 2 5\n9 1 7 -2 -5\n0 0\n");
}

TEST(Export, RecursesDeeply) {
  expect_faithful_export(R"py(
WORDS = "Первый", "Второй"
def start():
    return read(0, 10**6)
def wins(n):
    return n > 0 and loses(n - 1)
def loses(n):
    return not any(wins(m) for m in [n])
def claim(n):
    return ALICE if wins(n) else BOB
)py",
                         "400001");
}

TEST(Export, RefusesWhatItCannotTranslate) {
  const auto expect_refusal = [](const std::string& functions, std::string_view message) {
    const Scratch scratch;
    scratch.write("my.game", functions + "def start():\n    return 0\n" + std::string(kNoMoves));
    const Ran ran = scratch.run("whowins export my.game");
    EXPECT_EQ(ran.status, 2);
    EXPECT_EQ(ran.out, "");
    EXPECT_NE(ran.err.find(message), std::string::npos) << ran;
  };
  expect_refusal("", "has no claim");
  expect_refusal("def answer(v, n):\n    return value_of(n)\ndef claim(n):\n    return answer(0, n)\n",
                 "my.game:2:12: error: a claim that reaches value_of()");
  expect_refusal("def claim(n):\n    return len('é')\n", "my.game:2:16: error: text that is not ASCII");
  expect_refusal("def claim(n):\n    return len(list(zip((k for k in [n]), [n])))\n", "a generator inside zip()");
}

}  // namespace
}  // namespace whowins::test
