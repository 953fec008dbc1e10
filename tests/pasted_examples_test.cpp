// Labels, brackets and left-out sizes in the inputs of rule files, and that the core games read them alike.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/random.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

// A game that prints what it has read. `start` is the body of that function, and returns anything.
class Format {
 public:
  explicit Format(std::string_view start, std::string_view rest = "")
      : game_(Game::from_source(concat("def start(): return str(case())\ndef move(text): lose()\n",
                                       "def answer(value, text): return text\n", rest, "\ndef case():\n", start))) {}

  void expect(std::initializer_list<std::string_view> texts, std::string_view read) const {
    for (const std::string_view text : texts) EXPECT_EQ(outcome(text), concat(read, '\n')) << text;
  }
  void expect_refusal(std::initializer_list<std::string_view> texts, std::string_view cause) const {
    for (const std::string_view text : texts) {
      const std::string found = outcome(text);
      EXPECT_TRUE(found.starts_with("<text>:") && found.find(cause) != std::string::npos) << text << "\ngave " << found;
    }
  }

 private:
  [[nodiscard]] std::string outcome(std::string_view text) const {
    try {
      return solved(game_, std::string(text));
    } catch (const Error& error) {
      return error.what();
    }
  }

  Game game_;
};

// The ways to write a length and a list, which must all be read alike.
constexpr std::array<std::string_view, 5> kWaysToReadAList{
    " n = read(0, 9)\n a = read_list(n, 0, 9)\n return a",
    " n = read(0, 9)\n a = [read(0, 9) for _ in range(n)]\n return a",
    " n = read(0, 9)\n a = []\n while len(a) < n: a.append(read(0, 9))\n return a",
    " a = []\n for i in range(1, read(0, 9) + 1): a.append(read(0, 9))\n return a",
    " n = read(0, 9)\n return values(n)\ndef values(count): return [read(0, 9) for _ in range(count)]"};

TEST(Pasted, AListIsReadAlikeHoweverTheRulesReadIt) {
  for (const std::string_view start : kWaysToReadAList) {
    SCOPED_TRACE(start);
    const Format format(start);
    format.expect({"3 2 5 5", "piles = [2, 5, 5]", "n = 3, piles = 2, 5, 5", "piles = 3\n2 5 5", "[[2, 5, 5]]",
                   "piles = [2, 5, 5], n = 3", "[2, 5, 5] size = 3", "(3, [2, 5, 5])", R"({"n": 3, "a": [2, 5, 5]})",
                   R"({"piles": [2, 5, 5], "n": 3})", "Input:\n3 2 5 5", "Entrada:\n3\n2\n5\n5", "n = 3\n2\n5\n5"},
                  "[2, 5, 5]");
    format.expect({"0", "[]", "0 []", "a = [ ], n = 0"}, "[]");
    format.expect_refusal({"piles = 2, 5, 5", "piles: 2 5 5", "piles =\n2, 5, 5", "piles = 2,\n5,\n5", "piles:\n2 5 5",
                           "piles =\n2\n5\n5", "piles:\n2\n5\n5", "piles[] = 2\n5\n5"},
                          "cannot tell whether 'piles' is a length or a list");
    format.expect_refusal({"[2, 5, 5], n = 2"}, "a length equal to 3");
    format.expect_refusal({"4 [[1, 2], [3, 4]]", "[[1, 2], [3, 4]]", "2 [1, 2, 3]", "3 [1, 2] 3", "3 1 [2, 3]"}, "");
  }
}

TEST(Pasted, ANumberWithItsLabelMayStandAnywhereInItsCase) {
  const Format format(" n = read(1, 9)\n max_take = read(1, 9)\n a = read_list(n, 0, 9)\n return max_take, a");
  format.expect({"a = [4, 5, 6], max_take = 2", "maxTake = 2, piles = [4, 5, 6]", "max_take = 2, n = 3\n4 5 6",
                 "[4, 5, 6], n = 3, MAX_TAKE = 2", "2 [4, 5, 6]", "count = 3, k = 2, nums = [4, 5, 6]"},
                "(2, [4, 5, 6])");
  format.expect_refusal({"[4, 5, 6] 2", "piles = [4, 5, 6], k = 2"}, "a number for 'max_take', found a list");
  format.expect_refusal({"3 [4, 5, 6]"}, "cannot tell whether 3 is the size");
  format.expect_refusal({"k = 1, piles = [4, 5]", "k = 2, piles = [4, 5, 6]"}, "this bracket holds");
  format.expect_refusal({"piles = 2, 1, 5, 5"}, "is a length or a list");
  format.expect_refusal({"max_take = 1, max_take = 2, a = [4]"}, "a second 'max_take'");
}

TEST(Pasted, ALabelledNumberIsNeverTakenFromAnotherCase) {
  const Format format(" x = read(0, 9)\n y = read(0, 9)\n return x, y", "CASES = True");
  format.expect({"2\ny = 2, x = 1\nx = 3, y = 4", "2\n(1, 2)\ny = 4, x = 3", "2 [[1, 2], [3, 4]]"}, "(1, 2)\n(3, 4)");
  format.expect_refusal({"2\np = (1, 2)\nx = 3, y = 4", "2\nx = 1\nx = 3, y = 4, y = 2", "2 [[1], [2, 3, 4]]"}, "");

  const Format lists(kWaysToReadAList[0], "CASES = True");
  lists.expect({"3 [1, 2] [] [3]", "3 [[1, 2], [], [3]]", "3\na = [1, 2]\nn = 0\nn = 1, a = [3]"}, "[1, 2]\n[]\n[3]");
  Format(kWaysToReadAList[0], "CASES = 'eof'").expect({"[1]\n[]", "[1]\nn = 0", "1 1 0"}, "[1]\n[]");
}

TEST(Pasted, EachListSuppliesItsOwnLength) {
  const Format format(" n, m = read(0, 9), read(0, 9)\n a = read_list(n, 0, 9)\n b = read_list(m, 0, 9)\n return a, b");
  format.expect({"a = [1, 2], b = [3, 4, 5]", "[1, 2] [3, 4, 5]", "m = 3, a = [1, 2], b = [3, 4, 5]"},
                "([1, 2], [3, 4, 5])");
  format.expect({"a = [], b = [3]"}, "([], [3])");
  format.expect_refusal({"b = [1, 2], a = [3, 4, 5]"}, "expected the value for 'a', found the label 'b'");
  Format(" n = read(0, 9)\n return n, read_list(2 * n + 1, 0, 9)").expect({"[1, 2, 3]"}, "(1, [1, 2, 3])");
  Format(" n = read(0, 9)\n return read_list(2 * n, 0, 9)").expect_refusal({"[1, 2, 3]"}, "none fits a list of 3");
}

TEST(Pasted, ASizeThatTheBracketsDoNotDetermineIsNotGuessed) {
  Format(" n = read(0, 9)\n return n, read_list(min(n, 2), 0, 9)").expect_refusal({"[1, 2]", "a = [1, 2]"}, "");
  Format(" x = read(0, 9)\n a = [x]\n while x != 0:\n  x = read(0, 9)\n  a.append(x)\n return a")
      .expect({"1 2 0"}, "[1, 2, 0]");
  Format(" x = read(0, 9)\n a = [x]\n while x != 0:\n  x = read(0, 9)\n  a.append(x)\n return a")
      .expect_refusal({"[1, 2, 0]"}, "this bracket holds 3 values");
}

TEST(Pasted, InnerBracketsAreNeverRegrouped) {
  for (const std::string_view pairs : {"read_edges(n, m)", "[(read(1, n), read(1, n)) for _ in range(m)]"}) {
    SCOPED_TRACE(pairs);
    const Format format(concat(" n = read(1, 9)\n m = read(0, 9)\n edges = ", pairs, "\n return n, edges"));
    format.expect({"n = 3, m = 2, edges = [[1, 2], [2, 3]]", "n = 3, edges = [(1, 2), (2, 3)]", "3 2 (1, 2) (2, 3)",
                   "edges = [[1, 2], [2, 3]], n = 3", "3 2 [1, 2, 2, 3]", "(3, 2, [[1, 2], [2, 3]])"},
                  "(3, [(1, 2), (2, 3)])");
    format.expect({"n = 3, edges = []", "3 0 []"}, "(3, [])");
    format.expect_refusal({"3 3 [[1, 2, 3], [2, 3, 1]]"}, "holds 3 values, but the game reads them in groups of 2");
    format.expect_refusal({"3 4 [[1, 2, 3, 1], [2, 3, 1, 2]]", "3 2 [[1], [2, 3, 1]]", "3 2 [[1, 2, 3], 1]",
                           "3 3 [[1, 2], [2, 3]] [3, 1]", "n = 3, edges = [[1, 2, 3], [2, 3, 1]]"},
                          "this bracket holds");
    format.expect_refusal({"[[3, 1], [2, 3]]", "[3, 1], [2, 3]", "edges = [[3, 1], [2, 3]]", "[3, 1, 2, 3]"}, "");
    format.expect_refusal({"n = 3, from = [1, 2], to = [2, 3]"}, "put each row in brackets");
    format.expect_refusal({"n = 3, m = 2, from = [1, 2], to = [2, 3]"}, "not a list for each column");
    format.expect({"n = 3, m = 2, e1 = (1, 2), e2 = (2, 3)", "[3, 2]\n[[1, 2], [2, 3]]"}, "(3, [(1, 2), (2, 3)])");
  }
  const Format triples(" return [(read(0, 9), read(0, 9), read(0, 9)) for _ in range(read(1, 9))]");
  triples.expect({"[[1, 2, 3], [4, 5, 6]]"}, "[(1, 2, 3), (4, 5, 6)]");
  triples.expect_refusal({"2 [[1, 2], [3, 4], [5, 6]]"}, "holds 2 values, but the game reads them in groups of 3");
  Format(" k = read(0, 9)\n return k, [(read(0, 9), read(0, 9)) for _ in range(read(1, 9))]")
      .expect_refusal({"[[5, 1], [2, 3]]"}, "sizes or a row");
}

TEST(Pasted, ATreeSuppliesItsVertices) {
  const Format format(" n = read(1, 9)\n root = read(1, n)\n return n, root, read_tree(n)");
  format.expect({"edges = [[1, 2], [1, 3]], root = 2", "3 2 [[1, 2], [1, 3]]"}, "(3, 2, [(1, 2), (1, 3)])");
  format.expect({"root = 1, edges = []"}, "(1, 1, [])");
}

TEST(Pasted, AMatrixSuppliesBothItsSizes) {
  for (const std::string_view sizes : {"rows, cols", "cols, rows"}) {
    for (const std::string_view row : {"read_list(cols, 0, 9)", "[read(0, 9) for j in range(cols)]"}) {
      const Format format(concat(' ', sizes, " = read(0, 9), read(0, 9)\n return [", row, " for i in range(rows)]"));
      SCOPED_TRACE(concat(sizes, ' ', row));
      format.expect({"grid = [[1, 2, 3], [4, 5, 6]]", "rows = 2, grid = [[1, 2, 3], [4, 5, 6]]",
                     "[[1,2,3],\n [4,5,6]], cols = 3", "rows = 2, cols = 3\n[1, 2, 3]\n[4, 5, 6]"},
                    "[[1, 2, 3], [4, 5, 6]]");
      format.expect({"[[], []]"}, "[[], []]");
      format.expect_refusal({"grid =\n1 1\n3 4", "grid = 1 1\n3 4", "grid:\n1 1\n3 4"}, "cannot tell whether 'grid'");
      format.expect_refusal({"[[1, 2, 3], [4, 5]]", "[[1, 2], [3, 4, 5, 6]]", "[2, 1]\n[3, 4]", "[1, 1, 5]",
                             "rows = 2, cols = 3, grid = [[1, 2], [3, 4], [5, 6]]"},
                            "");
    }
  }
  Format(" return [read_list(read(0, 9), 0, 9) for _ in range(read(1, 9))]")
      .expect({"graph = [[], [2, 5], [], [3]]", "4 0 2 2 5 0 1 3", "4 [] [2, 5] [] [3]"}, "[[], [2, 5], [], [3]]");
  Format(" return [read(0, 9) for _ in range(4)]").expect({"[[1, 2], [3, 4]]", "[1, 2, 3, 4]"}, "[1, 2, 3, 4]");
}

TEST(Pasted, ARowIsNotTakenForSizes) {
  for (const std::string_view sizes : {"read_list(2, 1, 9)", "[read(1, 9) for _ in range(2)]"}) {
    const Format format(concat(" n, m = ", sizes, "\n return [read_list(m, 0, 9) for _ in range(n)]"));
    format.expect({"1 2 3 4", "[1, 2] [[3, 4]]"}, "[[3, 4]]");
    format.expect_refusal({"grid = [[1, 2], [3, 4]]", "[1, 2]\n[3, 4]"}, "");
  }
  Format(" n = read(1, 9)\n return read_word('01', n, n)").expect_refusal({"arr = [1, 1]", "[1, 0]"}, "");
  Format(" top = read(1, 99)\n k = read(1, 9)\n return top, read_list(k, 1, 9)")
      .expect({"[10, 2]\n[1, 3]"}, "(10, [1, 3])");
}

TEST(Pasted, ListsOfChoicesSupplyTheirLengths) {
  Format(" return [[read_choice(['a', 'b']) for _ in range(read(1, 9))] for _ in range(read(1, 9))]")
      .expect({"[[a, b], [a], [b, b, b]]"}, "[['a', 'b'], ['a'], ['b', 'b', 'b']]");
}

TEST(Pasted, QuotesHoldAWordTogether) {
  const Format format(" r, c = read(1, 9), read(1, 9)\n return [read_word('XO()', c, c) for _ in range(r)]");
  format.expect({R"x(grid = ["(()", "())"])x", R"x({"grid": ["(()", "())"]})x"}, "['(()', '())']");
  format.expect({R"("grid = [XO, OX]")", R"("[XO, OX]")"}, "['XO', 'OX']");
  format.expect_refusal({R"(["X O", "O X"])", R"(["O ", "X "])", R"([["X", " "], ["O", " "]])"}, "holds a space");
  format.expect_refusal({R"(["", "XO"])", R"(["XO", ""])"}, "is empty");
}

TEST(Pasted, AGridOfWordsSuppliesBothItsSizes) {
  const Format format(
      " rows, cols = read(1, 9), read(1, 9)\n grid = [read_word('.#CMF', cols, cols) for _ in range(rows)]\n"
      " return grid, read_list(2, 1, 9)");
  format.expect({R"(Input: grid = ["#.C", "M.F"], catJump = 1, mouseJump = 2)", "['#.C','M.F'] 1 2",
                 "grid =\n[\"#.C\",\"M.F\"]\ncatJump =\n1\nmouseJump =\n2", "2 3\n#.C\nM.F\n1 2",
                 R"(board = [["#", ".", "C"], ["M", ".", "F"]], jumps = [1, 2])"},
                "(['#.C', 'M.F'], [1, 2])");
  format.expect({R"(["C", "M"] 1 2)", R"([["C"], ["M"]] 1 2)"}, "(['C', 'M'], [1, 2])");
  format.expect_refusal({R"(["#.C", "M."] 1 2)"}, "of length 3, found the shorter");
  format.expect_refusal({R"([["#", ".C"], ["M", "."]] 1 2)"}, "expected one letter");

  Format(" n = read(1, 9)\n return [read_word('01', n, n) for _ in range(n)]")
      .expect({R"(["10", "01"])", "2 10 01"}, "['10', '01']");
}

TEST(Pasted, ALabelledWordSuppliesItsLength) {
  const Format format(" n = read(1, 9)\n k = read(1, 9)\n s = read_word('01ab', n, n)\n return k, s");
  format.expect({R"(s = "101", k = 2)", R"(k = 2, s = "101")", "3 2 101", R"(n = 3, k = 2, word = "101")"},
                "(2, '101')");
  format.expect({R"(word = "ab", k = 2)"}, "(2, 'ab')");
  format.expect({R"(num = "0101", k = 2)"}, "(2, '0101')");
  Format(" n = read(1, 9)\n return read_word('()', n, n)").expect({R"x(s = ")((")x"}, ")((");
}

TEST(Pasted, AThousandsSeparatorDoesNotMakeTwoCases) {
  const Format format(" return read(0, 9999)", "CASES = 'eof'");
  format.expect_refusal({"1,500", "7\n1\u202F500\n", "2\u00A0000"}, "thousands separator");
  format.expect({"1 500 2", "1,500,2", "1, 500, 2"}, "1\n500\n2");
  Format(" return read(0, 999), read(0, 999)", "CASES = 'eof'").expect({"1,500\n2,300"}, "(1, 500)\n(2, 300)");
}

TEST(Pasted, ATwoColumnSampleMayHoldWords) {
  Format(" return [read_word('-#n', 1, 9) for _ in range(read(1, 9))]")
      .expect({"STDIN   Function\n-----   --------\n2       n = 2\n---     grid = ['---',\n#n              '#n']"},
              "['---', '#n']");
}

// Any jumble of the pieces of an example, valid or not. The numbers are within the limits of the rule files.
std::string jumble(Random& random) {
  constexpr std::array<std::string_view, 20> kPieces{
      "1",     "2",     "3",       "2",     "3",       "[2]",   "[3, 2]", "[2, 2, 3]", "[[2, 3]]", "\n",
      "n = 2", "A = 2", "bob = 3", "b = 2", "piles =", "arr =", "len =",  "(2",        ")",        "T ="};
  std::string text;
  for (std::size_t k = 1 + random.below(5); k > 0; --k) text += concat(random.among(kPieces), ' ');
  return text;
}

TEST(Pasted, TheCoreGamesReadWhatTheirRuleFilesRead) {
  Random random(21);
  for (const char* name : {"chocolate", "buckets", "multiples"}) {
    const Game core = Game::named(name);
    const Game rules = Game::from_source(core.source());
    int answered = 0;
    for (int k = 0; k < 4000; ++k) {
      const std::string text = jumble(random);
      const auto outcome = [&](const Game& game) -> std::string {
        try {
          return solved(game, text, {.method = Method::claim, .threads = 1});
        } catch (const Error&) {
          return "refused";
        }
      };
      const std::string expected = outcome(rules);
      ASSERT_EQ(outcome(core), expected) << name << ": " << text;
      answered += expected == "refused" ? 0 : 1;
    }
    EXPECT_GT(answered, 20) << name;
  }
}

}  // namespace
}  // namespace whowins::test
