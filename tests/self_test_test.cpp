// A claim is held to its own answers where no search can reach, and a right one is never accused.
#include "oracle/self_test.hpp"

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "commands/check/protocol.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

// The right claim has `right` where the rules have a `$`, and the wrong one has `wrong`.
struct LargeMistake {
  std::string_view name;
  std::string_view rules;
  std::string_view right;
  std::string_view wrong;
};

constexpr auto kLargeMistakes = std::to_array<LargeMistake>({
    {"ThirtyOneBits", R"(
def start(): return read(0, 10**15)
def move(n): return choose(range(max(n - 4, 0), n))
def claim(n): return ALICE if $ % 5 else BOB)",
     "n", "n % 2**31"},
    {"ForgottenMoveOnTheInput", R"(
def start():
    stones = read(0, 10**12)
    return stones
def move(n):
    take = choose([1, 70_000_000_000])
    require(take <= n)
    return n - take
def claim(*, stones):
    rest = $
    return ALICE if rest % 2 or rest == 70_000_000_000 else BOB)",
     "stones % 70_000_000_001", "stones % 70_000_000_002"},
    {"FarMoveInASum", R"(
def start(): return read_list(read(1, 5), 1, 10**12)
def part_move(heap): return [choose(range(heap))]
def claim(heaps): return ALICE if xor(heaps) % $ else BOB)",
     "2**40", "2**32"},
    {"PlayersWithDifferentMoves", R"(
def start(): return read(0, 10**12)
def move(n):
    take = 1 if turn() == ALICE else 2
    require(take <= n)
    return n - take
def claim(n): return ALICE if min(n, $) % 3 in (1, 2) else BOB)",
     "10**12", "10**11"},
    {"ShareOfAScore", R"(
def start(): return read(0, 10**12)
def move(n):
    require(n > 0)
    score(n)
    return n - 1
def answer(value, n): return f"Total: {n + 3 * value}"
def claim(n): return f"Total: {n + 3 * ((min(n, $) + 1) // 2)}")",
     "10**12", "10**10"},
    {"MarginWithAName", R"(
def start(): return read(0, 10**12)
def move(n):
    require(n > 0)
    score(n)
    return n - 1
def answer(value, n): return f"Bob {-value}" if value < 0 else f"Alice {value}"
def claim(n): return f"Alice {(n % $ + 1) // 2}")",
     "2**50", "2**36"},
    {"LengthOfAWord", R"(
def start(): return read_word("ab", 1, 900)
def move(word):
    require(len(word) > 1)
    return word[1:]
def claim(word): return BOB if len(word[:$]) % 2 else ALICE)",
     "900", "500"},
    {"SortedNumbers", R"(
def start(): return sorted([read(0, 10**12), read(0, 10**12)])
def move(pair):
    require(pair[0] > 0)
    return [pair[0] - 1, pair[1]]
def claim(pair): return ALICE if min(pair[0], $) % 2 else BOB)",
     "10**12", "10**9"},
});

struct SelfTested {
  SelfTested(std::string_view rules, UInt steps)
      : game(Game::from_source(rules)),
        testbed(detail::Access::of(game).setup(), {}, std::nullopt),
        test(testbed.rules(), testbed.meter(), 1),
        flaw(test.run(steps)) {}

  Game game;
  oracle::Testbed testbed;
  oracle::SelfTest test;
  std::optional<oracle::Flaw> flaw;
};

constexpr UInt kStepsToFind = 200'000'000;
constexpr UInt kStepsToPass = 1'500'000;

std::string with_claim(const LargeMistake& mistake, std::string_view part) {
  std::string rules(mistake.rules);
  return rules.replace(rules.find('$'), 1, part);
}

class ClaimAgainstItself : public testing::TestWithParam<std::size_t> {};

TEST_P(ClaimAgainstItself, ShowsValidInputsOfWhichOneIsAnsweredWrongly) {
  const LargeMistake& mistake = kLargeMistakes.at(GetParam());
  const SelfTested right(with_claim(mistake, mistake.right), kStepsToPass);
  EXPECT_FALSE(right.flaw) << right.flaw->first.input.text;
  EXPECT_GT(right.test.consistent().count, 0U);

  SelfTested wrong(with_claim(mistake, mistake.wrong), kStepsToFind);
  std::vector<oracle::Claimed> shown = wrong.flaw.value().later;
  shown.push_back(wrong.flaw->first);
  int mistakes = 0;
  for (const oracle::Claimed& claimed : shown) {
    const std::string given = claimed.answer.text + '\n';
    EXPECT_EQ(solved(wrong.game, claimed.input.text, {.method = Method::claim}), given);
    mistakes += solved(right.game, claimed.input.text, {.method = Method::claim}) != given ? 1 : 0;
  }
  EXPECT_GT(mistakes, 0);
}

INSTANTIATE_TEST_SUITE_P(Check, ClaimAgainstItself, testing::Range<std::size_t>(0, kLargeMistakes.size()),
                         [](const auto& index) { return std::string(kLargeMistakes.at(index.param).name); });

TEST(SelfTest, NeverAccusesARightClaimThatOnlySeemsToContradictItself) {
  for (const std::string_view rules : {// The claim is wrong on even numbers, but those are no inputs.
                                       R"(
def start():
    n = read(1, 10**9)
    require(n % 2 == 1)
    return n
def move(n): return choose(range(max(n - 1, 0), n))
def claim(n): return ALICE)",
                                       // "No" also stands for a draw, so it may follow itself.
                                       R"(
def start(): return read(0, 10**9)
def move(n): return n ^ 1
def answer(value, n): return "Yes" if value > 0 else "No"
def claim(n): return "No")",
                                       // A remainder does not say what the value is.
                                       R"(
def start(): return read(0, 10**9)
def move(n):
    require(n > 0)
    score(n)
    return n - 1
def answer(value, n): return value % 1_000_003
def claim(n): return (n + 1) // 2 % 1_000_003)",
                                       // Nor does a word that turns on one.
                                       R"(
def start(): return read(0, 10**9), read(1, 10**9)
def move(n, k):
    require(n > 0)
    score(n)
    return 0, k
def answer(value, n, k): return "YES" if value % k == 0 else "NO"
def claim(n, k): return "YES" if n % k == 0 else "NO")",
                                       // Nor does a distance.
                                       R"(
def start(): return read(0, 10**9)
def move(n):
    require(n > 0)
    score(-n)
    return n - 1
def answer(value, n): return abs(value)
def claim(n): return (n + 1) // 2)",
                                       // Endless play makes the points void.
                                       R"(
def start():
    endless(5)
    return read(0, 10**9)
def move(n):
    if turn() == ALICE:
        score(1)
    return n
def answer(value, n): return value
def claim(n): return 5)",
                                       // The same position has another value under another constant.
                                       R"(
def start():
    global odd
    n = read(0, 10**9)
    odd = n % 2
    return n
def move(n):
    require(n > odd)
    return n - 1
def claim(n): return BOB)",
                                       // An overflow is a limit of the language.
                                       R"(
def start(): return read(0, 10**18)
def move(n): return choose(range(max(n - 1, 0), n))
def claim(n): return ALICE if n * n % 2 else BOB)"}) {
    const SelfTested tested(rules, kStepsToPass);
    EXPECT_FALSE(tested.flaw) << rules << '\n' << tested.flaw->first.input.text;
  }
}

TEST(SelfTest, ReportsAnErrorOfTheClaimWithoutARightAnswer) {
  const Game game = Game::from_source(R"(
def start(): return read(0, 10**12)
def move(n): return choose(range(max(n - 1, 0), n))
def claim(n): return [BOB, ALICE][n % 2 + n // 10**12 * 2])");
  const Counterexample found = check(game, {.timeout = Seconds(250)}).counterexample.value();
  EXPECT_EQ(found.kind, FailureKind::error);
  EXPECT_EQ(found.input, "1000000000000\n");
  EXPECT_FALSE(found.has_expected);
}

TEST(SelfTest, KeepsAWrongClaimFromAccusingARightSolution) {
  const Game game = Game::from_source(with_claim(kLargeMistakes[0], kLargeMistakes[0].wrong));
  const Solution solution = [](std::string_view input) {
    return std::stoll(std::string(input)) % 5 != 0 ? "Alice" : "Bob";
  };
  using namespace commands::check;
  VettedTestbed testbed(game, {}, std::nullopt, Answering::with_all_right_answers);
  ASSERT_TRUE(testbed.oracle().trusts_claim());

  const Candidate candidate = candidate_of(solution, {});
  const CheckReport report = report_of(testbed.check(&candidate, 24));
  EXPECT_FALSE(report.counterexample);
  EXPECT_TRUE(report.claim_was_set_aside);
}

}  // namespace
}  // namespace whowins::test
