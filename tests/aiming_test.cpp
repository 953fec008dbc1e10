// The inputs that chance would not give: those at limits and constants, and those with an answer that is rare.
#include <numeric>
#include <set>

#include <gtest/gtest.h>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "commands/check/comparison.hpp"
#include "oracle/case_source.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

using Numbers = std::vector<Int>;

Numbers numbers_of(const inputs::MadeInput& input) {
  Numbers numbers;
  for (const std::size_t track : numeric_tracks_of(input.tape))
    numbers.insert(numbers.end(), input.tape[track].values.begin(), input.tape[track].values.end());
  return numbers;
}

struct Aiming {
  explicit Aiming(std::string_view rules)
      : game(Game::from_source(rules)), testbed(detail::Access::of(game).setup(), {}, std::nullopt) {}

  bool aims_at(const std::function<bool(const Numbers&)>& is_wanted) {
    inputs::AimedInputs aimed(testbed.traits(), 1);
    for (int k = 0; k < 5000; ++k) {
      const std::optional<inputs::MadeInput> input = aimed.next(testbed.maker(), inputs::InputMaker::kFewValues);
      if (input && is_wanted(numbers_of(*input))) return true;
    }
    return false;
  }

  bool builds(const std::function<bool(const Numbers&)>& is_wanted, UInt most_values = 60) {
    testbed.oracle().trust_claim(game::Ways::first);
    oracle::CaseSource source(testbed, 1);
    for (int k = 0; k < 2000; ++k) {
      const std::optional<oracle::Sample> sample = source.next_large(most_values);
      if (sample && is_wanted(numbers_of(sample->input))) return true;
    }
    return false;
  }

  Game game;
  oracle::Testbed testbed;
};

TEST(Aiming, MeetsTheConstantsAsValuesLengthsAndSums) {
  Aiming pair(
      "LUCKY = 400 * 1000 + 17\ndef start(): return read(0, 10**9), read(0, 10**9)\n"
      "def move(a, b): return choose([(a - LUCKY, b - 6001)])");
  EXPECT_TRUE(pair.aims_at([](const Numbers& n) { return n == Numbers{400'017, 6001}; }));
  EXPECT_TRUE(pair.aims_at([](const Numbers& n) { return n[0] == 3 * 400'017 + 1; }));
  EXPECT_TRUE(pair.aims_at([](const Numbers& n) { return n[0] + n[1] == 400'017 && n[0] > 1 && n[1] > 1; }));
  EXPECT_TRUE(pair.aims_at([](const Numbers& n) { return n[1] == 65'535; }));

  Aiming list(
      "def start(): return read_list(read(1, 300), 1, 20)\n"
      "def move(a): return choose([a[173:], [2222]])");
  EXPECT_TRUE(list.aims_at([](const Numbers& a) { return a.size() == 173; }));
  EXPECT_TRUE(list.aims_at([](const Numbers& a) { return std::reduce(a.begin(), a.end()) == 2222; }));
}

// What is built depends on the claim alone, so these rules need no true moves.
Aiming with_rare_loss(std::string_view reads, std::string_view parameters, std::string_view is_lost) {
  return Aiming(concat("def start(): return ", reads, "\ndef move(", parameters, "): lose()\ndef claim(", parameters,
                       "): return BOB if ", is_lost, " else ALICE"));
}

constexpr Int kLarge = 100'000'000;

TEST(Aiming, BuildsRareAnswersAtSize) {
  const auto is_large_square = [](const Numbers& n) {
    return n[0] > kLarge && n[0] % 2 == 1 && square_root(n[0]) * square_root(n[0]) == n[0];
  };
  EXPECT_TRUE(with_rare_loss("read(0, 10**12)", "n", "isqrt(n) ** 2 == n").builds(is_large_square));

  const auto is_large_wythoff_pair = [](const Numbers& n) {
    const Int gap = n[1] - n[0];
    return gap > kLarge && n[0] == (gap + square_root(5 * gap * gap)) / 2;
  };
  EXPECT_TRUE(
      with_rare_loss("read(0, 10**9), read(0, 10**9)", "a, b", "b > a == (b - a + isqrt(5 * (b - a) ** 2)) // 2")
          .builds(is_large_wythoff_pair));

  const auto is_long_with_xor_0 = [](const Numbers& a) {
    const std::set distinct(a.begin(), a.end());
    return a.size() > 100 && distinct.size() > 2 && *distinct.rbegin() > kLarge &&
           std::reduce(a.begin(), a.end(), Int{0}, std::bit_xor()) == 0;
  };
  EXPECT_TRUE(with_rare_loss("read_list(read(1, 500), 1, 10**9)", "a", "xor(a) == 0").builds(is_long_with_xor_0, 2000));
}

TEST(Aiming, FindsBothSidesOfAStepAndOfARatio) {
  for (const Int side : {14'142'135, 14'142'136}) {
    EXPECT_TRUE(with_rare_loss("read(0, 10**9)", "n", "n * n > 2 * 10**14").builds([&](const Numbers& n) {
      return n[0] == side;
    }));
  }
  EXPECT_TRUE(
      with_rare_loss("read(1, 10**9), read(1, 10**9)", "a, b", "a * a > 2 * b * b").builds([](const Numbers& n) {
        return n[1] > kLarge && magnitude(n[0] * n[0] - 2 * n[1] * n[1]) == 1;
      }));
}

TEST(Aiming, TriesTheLimitAmongTheFirstRuns) {
  const Game game =
      Game::from_source("def start(): return read(0, 1999)\ndef move(n): return choose(range(max(n - 1, 0), n))");
  std::vector<Int> heaps;
  const auto wrong_at_the_limit = [&](std::string_view input) {
    const Int n = heaps.emplace_back(std::stoll(std::string(input)));
    return n % 2 == 1 && n < 1999 ? "Alice" : "Bob";
  };
  EXPECT_EQ(check(game, wrong_at_the_limit, {.timeout = Seconds(250)}).counterexample.value().input, "1999\n");
  EXPECT_LT(std::ranges::find(heaps, 1999) - heaps.begin(), 12);
}

TEST(Aiming, SearchesAnInputThatTakesMillionsOfSteps) {
  const Game game = Game::from_source(R"(
def start(): return read(0, 10**12)
def move(n):
    if n == 234_566:
        win()
    return choose(range(max(n - 1, 0), n)))");
  const auto forgets_the_rule = [](std::string_view input) {
    return std::stoll(std::string(input)) % 2 == 1 ? "Alice" : "Bob";
  };
  const Counterexample found = check(game, forgets_the_rule, {.timeout = Seconds(250)}).counterexample.value();
  EXPECT_EQ(found.input, "234566\n");
  EXPECT_EQ(found.judged_by, Method::search);
}

}  // namespace
}  // namespace whowins::test
