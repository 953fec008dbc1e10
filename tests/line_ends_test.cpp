// `--layout` and `--ignore-case`: made-up inputs and compared outputs follow the judge's habits.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "commands/check/protocol.hpp"
#include "support/errors.hpp"
#include "support/shell.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

// Makes every size 3, and every other value the least.
class ThreeOfEach final : public inputs::Chooser {
 public:
  Int pick(const inputs::Draw& draw) override {
    return inputs::nearest_within(draw.role == inputs::Role::size ? 3 : 0, draw.bounds);
  }
};

// Returns a file of two such cases, or of one if the format has no more.
std::string laid_out_like(std::string sample, std::string_view start, std::string_view rest = "") {
  const Game game = Game::from_source(concat("def start():\n", start, "\n    return 0\ndef move(x): lose()\n", rest));
  Input input = Input::text(std::move(sample), "sample.in");
  oracle::Testbed testbed(detail::Access::of(game).setup(), {}, std::nullopt,
                          commands::check::line_ends_for(game, {.layout_sample = &input}));

  ThreeOfEach chooser;
  const oracle::Sample one{testbed.maker().make(chooser).value()};
  return testbed.files().text_of(oracle::CaseOrder(testbed.files().takes_many_cases() ? 2 : 1, &one));
}

constexpr std::string_view kListAndNumber = "    n = read(0, 9)\n    a = read_list(n, 1, 9)\n    k = read(0, 9)";

TEST(Layout, CopiesTheGapsBetweenReadsAndWithinLists) {
  EXPECT_EQ(laid_out_like("2 5 6 7\n", kListAndNumber), "3 1 1 1 0\n");
  EXPECT_EQ(laid_out_like("2\n5 6 7", kListAndNumber), "3\n1 1 1 0\n");
  EXPECT_EQ(laid_out_like("2\n5\n6\n\n7\n", kListAndNumber), "3\n1\n1\n1\n\n0\n");
  EXPECT_EQ(laid_out_like("2 ab\n", "    n = read(1, 9)\n    s = read_word('ab', n, n)"), "3 aaa\n");
  EXPECT_EQ(laid_out_like("3\n1 2 2 3\n", "    edges = read_tree(read(1, 9))"), "3\n1 2 1 3\n");
}

TEST(Layout, KeepsTheUsualLinesWhereTheSampleShowsNothing) {
  EXPECT_EQ(laid_out_like("0 7\n", kListAndNumber), "3\n1 1 1\n0\n");
  EXPECT_EQ(laid_out_like("2\n1 2\n", "    edges = read_tree(read(1, 9))"), "3\n1 2\n1 3\n");
}

TEST(Layout, FindsTheRowsOfAGrid) {
  const std::string sizes = "    n = read(1, 9)\n    m = read(1, 9)\n";
  const std::string grid = "3 3\n0 0 0\n0 0 0\n0 0 0\n";
  EXPECT_EQ(laid_out_like("2 4\n1 2 3 4\n5 6 7 8\n", sizes + "    a = read_list(n * m, 0, 9)"), grid);
  EXPECT_EQ(laid_out_like("2\n2\n1\n2\n\n3\n4\n", sizes + "    a = [[read(0, 9) for _ in range(m)] for _ in range(n)]"),
            "3\n3\n0\n0\n0\n\n0\n0\n0\n\n0\n0\n0\n");
}

TEST(Layout, TellsTwoRowsFromPairs) {
  const std::string_view start = "    n = read(1, 9)\n    a = read_list(2 * n, 0, 9)";
  EXPECT_EQ(laid_out_like("4\n1 2 3 4\n5 6 7 8\n", start), "3\n0 0 0\n0 0 0\n");
  EXPECT_EQ(laid_out_like("4\n1 2\n3 4\n5 6\n7 8\n", start), "3\n0 0\n0 0\n0 0\n");
}

TEST(Layout, CopiesTheGapsBetweenCases) {
  EXPECT_EQ(laid_out_like("3\n4 5 6\n", "    n = read(1, 9)", "CASES = True"), "2\n1 1\n");
  EXPECT_EQ(laid_out_like("2\n\n4\n\n5\n", "    n = read(1, 9)", "CASES = True"), "2\n\n1\n\n1\n");
}

TEST(Layout, ReadsASampleAsItIsReallySaved) {
  using namespace std::string_literals;
  for (const std::string& sample : {"\xEF\xBB\xBF"
                                    "2\r\n5 6 7\r\n\r\n"s,
                                    "\n  2 \n\t5 6 7 "s, "2\r5 6 7\r"s,
                                    "\xFF\xFE"
                                    "2\0\n\0"
                                    "5\0 \0"
                                    "6\0 \0"
                                    "7\0"s}) {
    EXPECT_EQ(laid_out_like(sample, kListAndNumber), "3\n1 1 1 0\n") << printable(sample);
  }
}

TEST(Layout, RefusesAnInvalidOrIrregularSampleAtItsPlace) {
  const Error invalid = error_of([] { return laid_out_like("2\n5 60\n7\n", kListAndNumber); });
  EXPECT_EQ(invalid.kind(), ErrorKind::input);
  EXPECT_TRUE(std::string_view(invalid.what()).starts_with("sample.in:2:3:")) << invalid.what();

  const Error irregular = error_of([] { return laid_out_like("4\n1\n2 3 4\n7\n", kListAndNumber); });
  EXPECT_TRUE(std::string_view(irregular.what()).starts_with("sample.in:2:1:")) << irregular.what();
}

TEST(JudgeFlags, AreNamedWhereTheyWouldHelpAndThenMakeTheCheckPass) {
  const Scratch scratch;
  scratch.write("my.game",
                "WORDS = 'YES', 'NO'\ndef start(): return read(0, 3) + read(1, 2)\n"
                "def move(n): return choose(range(max(n - 1, 0), n))\n");
  scratch.write("my.sh", "read a; read b || exit 1; [ $(((a + b) % 2)) = 1 ] && echo Yes || echo no\n");
  scratch.write("sample.in", "1\n2\n");
  const auto check_with = [&](std::string_view flags) {
    return scratch.run(
        concat("whowins check my.game --program 'sh my.sh' --timeout 250 --program-timeout 100 ", flags));
  };

  EXPECT_NE(check_with("").out.find("--layout"), std::string::npos);
  const Ran in_other_letters = check_with("--layout sample.in");
  EXPECT_NE(in_other_letters.out.find("--ignore-case"), std::string::npos) << in_other_letters;
  EXPECT_EQ(in_other_letters.out.find("--layout"), std::string::npos);
  EXPECT_EQ(check_with("--layout sample.in --ignore-case"),
            prints("No mistake found.\nCompared with exact search: all 8 valid inputs.\n"));
  EXPECT_EQ(scratch.run("whowins gen my.game --layout sample.in > /dev/null; cat tests/01-*.in"), prints("1\n1\n"));
}

}  // namespace
}  // namespace whowins::test
