// The inputs that `check` and `gen` make: valid, laid out in lines, and counted truly.
#include <set>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "commands/check/comparison.hpp"
#include "inputs/random_chooser.hpp"
#include "oracle/case_source.hpp"
#include "support/names.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

oracle::Testbed testbed_of(const Game& game) { return {detail::Access::of(game).setup(), {}, std::nullopt}; }

Game game_that_reads(std::string_view start, std::string_view rest = "") {
  return Game::from_source(
      concat("def start():\n", start, "\n    return 0\ndef move(x): return choose(range(x))\n", rest));
}

// Random inputs, and mutations of them, must read back as the case that they were made as.
void expect_inputs_read_back(const Game& game) {
  oracle::Testbed testbed = testbed_of(game);
  Rng rng(7);
  int made = 0;
  const auto read_back = [&](const std::optional<inputs::MadeInput>& input) {
    if (!input) return;
    ++made;
    const oracle::Sample sample{*input};
    const std::string text = testbed.files().text_of({&sample, 1});
    const Searching searching(game, text);
    ASSERT_EQ(searching.cases.size(), 1U) << text;
    EXPECT_EQ(searching.cases[0].first.bytes, input->entered.first.bytes) << text;
    EXPECT_EQ(searching.cases[0].first.mover, input->entered.first.mover) << text;
    EXPECT_EQ(searching.cases[0].constants, input->entered.constants) << text;
    EXPECT_TRUE(text.ends_with('\n') && text.find(" \n") == std::string::npos) << text;
  };
  for (int k = 0; k < 3000 && made < 40; ++k) {
    inputs::RandomChooser random(rng, {1 + rng.below(12), 1 + rng.log_up_to(1000)});
    const std::optional<inputs::MadeInput> input = testbed.maker().make_large(random);
    read_back(input);
    const inputs::Tape tape = input ? mutated(input->tape, rng) : inputs::Tape();
    inputs::ReplayChooser replay(tape);
    if (input) read_back(testbed.maker().make_large(replay));
  }
  EXPECT_GE(made, 40);
}

class MadeForGame : public testing::TestWithParam<std::string> {};

TEST_P(MadeForGame, InputsReadBack) { expect_inputs_read_back(Game::named(GetParam())); }

INSTANTIATE_TEST_SUITE_P(Games, MadeForGame, testing::ValuesIn(Game::names()),
                         [](const auto& name) { return test_name(name.param); });

TEST(MadeInputs, EveryKindOfReadReadsBack) {
  for (const std::string_view value :
       {"read(-10**18, 10**18)", "read_list(read(0, 9), -5, 5)", "read_list(read(1, 9), 1, 9, distinct=True)",
        "read_word('ab?', 1, 20)", "read_choice(['up', 'down'])", "read_permutation(read(1, 9))",
        "read_word('#(),=:[]', 1, 4), read(0, 999)",
        "read_choice(['a:', '(', '[]', '#']), read_list(read(0, 2), 0, 999)",
        "read_list(read(0, 2), 0, 9), read_word('[]', 1, 3)", "read_tree(read(1, 20))",
        "read_edges(read(1, 9), read(0, 20))"}) {
    SCOPED_TRACE(value);
    expect_inputs_read_back(game_that_reads(concat("    global kept\n    kept = ", value)));
  }
}

TEST(MadeInputs, AreLaidOutInLines) {
  const auto simplest = [](std::string_view start, std::string_view rest = "") {
    oracle::Testbed testbed = testbed_of(game_that_reads(start, rest));
    const inputs::Tape empty;
    inputs::ReplayChooser chooser(empty);
    const oracle::Sample sample{testbed.maker().make_large(chooser).value()};
    return testbed.files().text_of({&sample, 1});
  };
  EXPECT_EQ(simplest("    read(1, 9); read_choice(['x']); read_list(2, 3, 9); read(4, 9)"), "1 x\n3 3\n4\n");
  EXPECT_EQ(simplest("    read(1, 9); read_word('a', 2, 9); read_permutation(2)", "CASES = True"), "1\n1\naa\n1 2\n");
  EXPECT_EQ(simplest("    read_tree(read(3, 9)); read_edges(1, 2)"), "3\n1 2\n1 3\n1 1\n1 1\n");
  EXPECT_EQ(simplest("    read_list(read(0, 9), 1, 9); read(2, 9)"), "0\n\n2\n");
  EXPECT_EQ(simplest("    for _ in range(read(2, 9)): read(5, 9)\n    read(1, 9)"), "2\n5 5\n1\n");
  EXPECT_EQ(simplest("    a = [(read(1, 9), read(2, 9)) for _ in range(2)]"), "1 2\n1 2\n");
  EXPECT_EQ(
      simplest("    for _ in range(2):\n        read(1, 9)\n        for j in range(2): read(2, 9)\n        read(3, 9)"),
      "1\n2 2\n3\n1\n2 2\n3\n");
  EXPECT_EQ(simplest("    read_list(read(2, 9), 1, 9); end_line(); read(3, 9)"), "2 1 1\n3\n");
  EXPECT_EQ(simplest("    end_line(); read(1, 9); end_line(); end_line(); read(2, 9); end_line()"), "\n1\n\n2\n");
  EXPECT_EQ(simplest("    read(1, 9); end_line(); read_list(0, 1, 9); end_line(); read(2, 9)"), "1\n\n2\n");
  EXPECT_EQ(simplest("    a = [read(1, 9) for i in range(2) for j in range(2)]"), "1 1\n1 1\n");
  EXPECT_EQ(simplest("    if read(-1, 9) == -1: stop()", "CASES = 'eof'"), "0\n-1\n");
  EXPECT_EQ(simplest("    if read(0, 99999) == 99999: stop()", "CASES = 'eof'"), "0\n99999\n");
}

std::string coverage_of(std::string_view start, UInt most_inputs = 100'000) {
  oracle::Testbed testbed = testbed_of(game_that_reads(start, "def claim(x): return BOB\n"));
  return describe(commands::check::check_claim(testbed, 1, most_inputs).coverage);
}

TEST(CoverageOfACheck, CountsEveryInputOfAFiniteGameOnce) {
  EXPECT_EQ(coverage_of("    read_list(read(0, 3), -1, 1)"), "Compared with exact search: all 40 valid inputs.");
  EXPECT_EQ(coverage_of("    read_permutation(read(1, 4))"), "Compared with exact search: all 33 valid inputs.");
  EXPECT_EQ(coverage_of("    read_word('abc', 2, 3); read(50, 59)"),
            "Compared with exact search: all 360 valid inputs.");
  // A larger number lets in a shorter list.
  EXPECT_EQ(coverage_of("    n = read(30 - read(0, 29), 30); read_list(n, 0, 0)"),
            "Compared with exact search: all 465 valid inputs.");
}

TEST(CoverageOfACheck, NamesTheBoxThatItHasFilled) {
  EXPECT_EQ(
      coverage_of("    read(-10**9, 10**9)", 10),
      "Compared with exact search: all 9 inputs with numbers from -4 to 4, and 1 other with numbers from -5 to 5.");
  EXPECT_EQ(coverage_of("    read_word('ab', 1, 99)", 7),
            "Compared with exact search: all 6 inputs with lengths up to 2, and 1 other with lengths up to 3.");
}

TEST(CoverageOfACheck, HoldsEveryInputThatItClaims) {
  oracle::Testbed testbed = testbed_of(game_that_reads("    read_list(read(1, 99), 1, 99)"));
  oracle::CaseSource source(testbed, 3);
  std::vector<inputs::MadeInput> given;
  std::set<std::string> texts;
  while (given.size() < 5000) {
    if (const std::optional<oracle::Sample> sample = source.next()) {
      given.push_back(sample->input);
      texts.insert(sample->input.text);
    }
  }
  EXPECT_EQ(texts.size(), given.size());
  const inputs::SizeOrder::FilledBox box = source.order().filled_box();
  UInt lists = 0;
  for (UInt length = 0; length < box.length.value(); ++length) lists = (lists + 1) * box.magnitude.value();
  EXPECT_GT(lists, 100U);
  EXPECT_EQ(box.inputs, lists);
  EXPECT_EQ(
      std::ranges::count_if(
          given, [&](const auto& input) { return input.length <= box.length && input.magnitude <= box.magnitude; }),
      lists);
}

}  // namespace
}  // namespace whowins::test
