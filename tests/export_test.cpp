// Compiles what `export` prints, and compares it with the claim as the VM runs it.
#include <gtest/gtest.h>

#include <whowins/whowins.hpp>

#include "base/text.hpp"
#include "inputs/random_chooser.hpp"
#include "load/access.hpp"
#include "oracle/testbed.hpp"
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

  // The inputs are seeded. Small ones come first, and the last are long lists of numbers up to the limits of the rules.
  const Game game = Game::named(GetParam());
  oracle::Testbed testbed(detail::Access::of(game).setup(), {}, std::nullopt);
  Rng rng(1);
  constexpr UInt kInputs = 30;
  UInt made = 0;
  for (int attempt = 0; attempt < 5000 && made < kInputs; ++attempt) {
    inputs::RandomChooser random(rng, {2 + made * made, UInt{4} << (2 * made)});
    const std::optional<inputs::MadeInput> input = testbed.maker().make_large(random);
    if (!input) continue;
    ++made;
    expect_answers_of_claim(scratch, GetParam(), testbed.files().text_of(*input));
  }
  EXPECT_EQ(made, kInputs);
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
}

TEST(Export, PrintsEveryByteOfAWord) {
  expect_faithful_export("WORDS = 'A', 'B\\0z'\ndef start():\n    return read(0, 9)\ndef claim(n):\n    return BOB\n",
                         "1");
}

std::string exported(const std::string& claim) {
  const std::string start = "def start():\n    return read_list(read(1, 9), 0, 9)\n";
  return export_cpp(Game::from_source(start + std::string(kNoMoves) + claim)).source;
}

bool has(const std::string& source, std::string_view part) { return source.find(part) != std::string::npos; }

TEST(Export, UsesPlainContainersWhereNothingIsCopied) {
  const std::string source = exported(R"py(
TABLE = [k * k for k in range(10)]
def push(stack, x):
    stack.append(x)
def claim(a):
    stack = []
    text = ""
    for x in sorted(a):
        push(stack, TABLE[x])
        text += str(stack.pop())
    return text.count("1")
)py");
  EXPECT_FALSE(has(source, "List<")) << source;
  EXPECT_FALSE(has(source, "SharedText")) << source;
}

// Each of these takes constant time on the machine, and would take linear time with a std::vector or a std::string.
TEST(Export, SharesWhatItWouldOtherwiseCopy) {
  EXPECT_TRUE(has(exported("def claim(a):\n    grid = [a[:] for _ in a]\n    row = grid[0]\n    return row[0]\n"),
                  "List<Int> row = grid[0];"));
  EXPECT_TRUE(has(exported("def claim(a):\n    return a.pop(0)\n"), "claim(List<Int> a)"));
  EXPECT_TRUE(has(exported("def claim(a):\n    s = str(a)\n    s = s[1:]\n    return len(s)\n"), "Text = SharedText"));
  EXPECT_TRUE(has(exported("def claim(a):\n    rows = [str(a)]\n    row = rows[0]\n    return len(row)\n"),
                  "Text = SharedText"));
}

TEST(Export, LeavesOutWhatOnlyTheRulesNeed) {
  const std::string source = exported(R"py(
sieve = [True] * 100
for p in range(2, 100):
    if sieve[p]:
        sieve[p * p::p] = [False] * len(sieve[p * p::p])
def claim(a):
    unused = sum(x for x in a)
    return a[0]
)py");
  EXPECT_FALSE(has(source, "sieve")) << source;
  EXPECT_FALSE(has(source, "unused")) << source;
}

TEST(Export, IncludesOnlyTheHeadersThatItNeeds) {
  EXPECT_FALSE(has(exported("def claim(a):\n    return a[0]\n"), "<set>"));
  EXPECT_TRUE(has(exported("def claim(a):\n    return len(set(a))\n"), "#include <set>\n"));
}

// The tables grow, shrink and are rebuilt several times, which the scripts of the conformance suite are too short for.
TEST(Export, KeepsLargeDictsAndDequesInOrder) {
  expect_faithful_export(R"py(
from collections import deque
def start():
    return read(1, 10**5)
def answer(value, n):
    table, queue, seed, trace = {}, deque(), 1, 0
    for step in range(n):
        seed = seed * 48271 % 2147483647
        key = (seed % 701, "ab"[seed % 2])
        if (seed // 7 % 5 == 0) != (step // 3000 % 2 == 1):
            table.pop(key, None)
            if table and seed % 3 == 0:
                del table[next(iter(table)) if seed % 2 else next(reversed(table.keys()))]
            if queue:
                trace += queue.popleft() if seed % 11 < 6 else queue.pop()
        else:
            table[key] = step
            queue.appendleft(step) if seed % 13 < 7 else queue.append(step)
        trace = (trace * 31 + len(table) + table.get(key, 5)) % 1000003
    return f"{trace} {table} {list(queue)}"
def claim(n):
    return answer(0, n)
)py",
                         "14000");
}

TEST(Export, TakesTheNameOfEveryMacroAndLibraryFunction) {
  const Scratch scratch;
  scratch.write("plain.game", "def start():\n    return 0\ndef claim(n):\n    return claim(len({n}) + len({n: n}))\n" +
                                  std::string(kNoMoves));
  // All the macros of an exported file, and all the names that its headers call.
  const Ran names = scratch.run(R"sh(whowins export plain.game > plain.cpp &&
    { c++ -std=gnu++17 -E -dM plain.cpp | cut -d' ' -f2 | cut -d'(' -f1; c++ -std=gnu++17 -E plain.cpp | grep -o '\b[a-z][a-z_0-9]*('; } |
    tr -d '(' | grep -v '^_' | sort -u)sh");
  ASSERT_EQ(names.status, 0) << names;

  std::string functions;
  std::string calls;
  int count = 0;
  for (const std::string_view name : split(trimmed(names.out), '\n')) {
    const std::string function = concat("def ", name, "(a, s):\n    return a[0] + ord(s[0])\n");
    try {
      static_cast<void>(Game::from_source(function + "def start():\n    return 0\ndef move(n):\n    return n\n"));
    } catch (const Error&) {
      continue;  // it is a keyword of Python, or the name of an entry point
    }
    if (name == "ord" || name == "require") continue;
    functions += concat(function, "def takes_", ++count, '(', name, "):\n    return ", name, '\n');
    calls += concat("    _total += takes_", count, '(', name, "(_a, 'x'))\n");
  }
  ASSERT_GT(count, 500);
  expect_faithful_export(concat(functions,
                                "def start():\n    return 0\ndef answer(_value, _n):\n    _a = [_n]\n    _total = (_n "
                                "in {_n}) + {_n: 1}[_n]\n",
                                calls, "    return _total\ndef claim(n):\n    return answer(0, n)\n"),
                         "");
}

TEST(Export, LeavesRoomForTablesWhereAddressesAreLimited) {
  const Scratch scratch;
  scratch.write("my.game", concat(R"py(
def start():
    return read(1, 10**7)
def depth(n):
    return 0 if n == 0 else 1 + depth(n - 1)
def claim(n):
    table = [0] * (2 * n)
    return depth(300_000) + table[n]
)py",
                                  kNoMoves));
  ASSERT_EQ(build_export(scratch, "my.game"), prints(""));
  EXPECT_EQ(scratch.run("ulimit -v 262144 && ./a.out", "10000000"), prints("Alice\n"));
  // With a hard limit on the stack as well, the program brings its own.
  EXPECT_EQ(scratch.run("ulimit -v 262144 && ulimit -s 1024 && ./a.out", "10000000"), prints("Alice\n"));
}

}  // namespace
}  // namespace whowins::test
