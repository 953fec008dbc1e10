// The public API, through the public headers alone.
#include <array>
#include <fstream>
#include <list>
#include <sstream>
#include <thread>

#include <gtest/gtest.h>
#include <whowins/whowins.hpp>

#include "support/errors.hpp"
#include "support/random.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

std::string printed(const Answers& answers) {
  std::string text;
  answers.print([&](std::string_view piece) { text += piece; });
  return text;
}

Answers solve_buckets(Input input, const Options& options = {}) {
  return solve(Game::named("buckets"), std::move(input), options);
}

template <class Range>
void expect_the_facts_of_5_8_2(const Range& values) {
  const ChocolateResult stacks = chocolate(values);
  EXPECT_EQ(std::tuple(stacks.winner, stacks.laps, stacks.stop), std::tuple(Winner::bob, 2, 2U));
  const BucketsResult scores = buckets(values);
  EXPECT_EQ(std::tuple(scores.winner, scores.alice_score, scores.bob_score), std::tuple(Winner::alice, 3, 0));
  const MultiplesResult counts = multiples(values, 2, 4);
  EXPECT_EQ(std::tuple(counts.winner, counts.only_alice, counts.only_bob, counts.both),
            std::tuple(Winner::alice, 1, 0, 1));
}

TEST(Library, TakesAnyRangeOfIntegers) {
  const std::vector<std::int64_t> exact{5, 8, 2};
  expect_the_facts_of_5_8_2(exact);
  expect_the_facts_of_5_8_2(std::span(exact));
  expect_the_facts_of_5_8_2(std::vector<int>{5, 8, 2});
  expect_the_facts_of_5_8_2(std::vector<long long>{5, 8, 2});
  expect_the_facts_of_5_8_2(std::array<std::uint8_t, 3>{5, 8, 2});
  expect_the_facts_of_5_8_2(std::list<std::uint64_t>{5, 8, 2});
  EXPECT_EQ(chocolate(std::views::iota(3, 6)).laps, 3);
}

TEST(Library, TakesBraces) {
  EXPECT_EQ(chocolate({5, 8, 2}).winner, Winner::bob);
  EXPECT_EQ(chocolate({0}).winner, Winner::bob);
  EXPECT_EQ(buckets({0, 1, 1}).winner, Winner::draw);
  EXPECT_EQ(buckets({}).winner, Winner::draw);
  EXPECT_EQ(multiples({2, 4, 6, 3, 9, 12}, 2, 3).winner, Winner::alice);
  EXPECT_EQ(multiples({}, 2, 3).winner, Winner::bob);
}

TEST(Library, RefusesValuesThatMakeNoGame) {
  EXPECT_STREQ(error_of([] { return chocolate({}); }).what(), "chocolate needs at least one stack");
  EXPECT_STREQ(error_of([] { return chocolate({1, -2, -3}); }).what(), "stack 1 has the negative size -2");
  EXPECT_STREQ(error_of([] { return buckets({-1}); }).what(), "bucket 0 has the negative size -1");
  const Error error = error_of([] { return multiples(std::vector{std::uint64_t{1} << 63}, 2, 3); });
  EXPECT_STREQ(error.what(), "9223372036854775808 does not fit in a signed 64-bit integer");
  EXPECT_EQ(error.kind(), ErrorKind::input);
}

TEST(Library, DescribesItsGames) {
  for (const std::string& name : Game::names()) {
    const Game game = Game::named(name);
    EXPECT_EQ(game.name(), name);
    EXPECT_EQ(game.source(), read_file(source_root() / "games" / (name + ".game")));
    EXPECT_NE(game.description().find("Input:"), std::string::npos) << name;
  }
  const Error error = error_of([] { return Game::named("bukets"); });
  EXPECT_EQ(error.kind(), ErrorKind::usage);
  EXPECT_EQ(error.message(), "there is no game 'bukets'\n  hint: did you mean 'buckets'?");
}

TEST(Library, SolvesFilesStreamsAndText) {
  const std::string text = "3\n1\n3\n2\n2 4\n2\n1 1\n";
  const Scratch scratch;
  scratch.write("in.txt", text);
  std::istringstream stream(text);
  std::istringstream throwing(text);
  throwing.exceptions(std::ios::failbit | std::ios::badbit);
  EXPECT_EQ(printed(solve_buckets(Input::file(scratch.path("in.txt")))), "Alice\nBob\nDraw\n");
  EXPECT_EQ(printed(solve_buckets(Input::stream(stream))), "Alice\nBob\nDraw\n");
  EXPECT_EQ(printed(solve_buckets(Input::stream(throwing))), "Alice\nBob\nDraw\n");

  const Answers answers = solve_buckets(Input::text(text));
  ASSERT_EQ(answers.size(), 3U);
  EXPECT_EQ(answers.winner(1), Winner::bob);
  EXPECT_EQ(answers.text(2), "Draw");
  EXPECT_EQ(error_of([&] { return answers.winner(3); }).kind(), ErrorKind::usage);
  EXPECT_EQ(error_of([&] { return answers.text(3); }).kind(), ErrorKind::usage);
}

TEST(Library, KeepsManyAnswersInOrder) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kCases{
      {{"1 1\n", "Alice\n"}, {"1 2\n", "Bob\n"}, {"0\n", "Draw\n"}}};
  Random random(3);
  for (const std::size_t count : {0U, 31U, 32U, 33U, 9'999U, 10'016U, 70'001U}) {
    std::string text = std::to_string(count) + '\n';
    std::string expected;
    for (std::size_t k = 0; k < count; ++k) {
      const auto& [one_case, answer] = random.among(kCases);
      text += one_case;
      expected += answer;
    }
    const Answers answers = solve_buckets(Input::text(text));
    std::string one_by_one;
    for (std::size_t k = 0; k < answers.size(); ++k) (one_by_one += answers.text(k)) += '\n';
    EXPECT_TRUE(printed(answers) == expected && one_by_one == expected) << count;
  }
}

TEST(Library, AnErrorHasAKindAndAPlace) {
  const Error error = error_of([] { return solve_buckets(Input::text("1\n2\n4 x", "pasted")); });
  EXPECT_EQ(error.kind(), ErrorKind::input);
  const Location& at = error.location();
  EXPECT_EQ(std::tuple(at.file, at.line, at.column), std::tuple("pasted", 3U, 3U));
  EXPECT_EQ(error.message(), "case 1: expected a bucket size, found 'x', which is not a number");
  EXPECT_EQ(error.what(), "pasted:3:3: " + error.message());
}

TEST(Library, ReportsWhatCannotBeRead) {
  const Scratch scratch;
  std::ifstream unopened(scratch.path("missing"));
  EXPECT_EQ(error_of([&] { return Input::file(scratch.path("missing")); }).kind(), ErrorKind::io);
  EXPECT_EQ(error_of([&] { return Input::file(scratch.path()); }).kind(), ErrorKind::io);
  EXPECT_EQ(error_of([&] { return solve_buckets(Input::stream(unopened)); }).kind(), ErrorKind::io);
}

TEST(Library, ReadsAnInputOnce) {
  Input input = Input::text("1 1 1");
  const auto solve_it = [&] { return solve_buckets(std::move(input)); };
  EXPECT_EQ(solve_it().size(), 1U);
  EXPECT_EQ(error_of(solve_it).kind(), ErrorKind::usage);
}

TEST(Library, FollowsItsOptions) {
  EXPECT_EQ(printed(solve_buckets(Input::text("2 1 1"), {.cases = Cases::single})), "Draw\n");
  EXPECT_EQ(printed(solve(Game::named("chocolate"), Input::text("2 1 1 1 2"), {.cases = Cases::counted})),
            "Alice\nBob\n");
  const std::atomic<bool> cancel = true;
  EXPECT_EQ(error_of([&] { return solve_buckets(Input::text("0"), {.cancel = &cancel}); }).kind(),
            ErrorKind::cancelled);
  EXPECT_EQ(error_of([] { return solve_buckets(Input::text("0"), {.timeout = std::chrono::seconds(0)}); }).kind(),
            ErrorKind::limit);
}

TEST(Library, HandsOverEachExplanationAsItComes) {
  std::atomic<bool> cancel = false;
  std::vector<std::tuple<std::uint64_t, std::uint64_t, std::string>> seen;
  const auto take_two = [&](const Explanation& one) {
    seen.emplace_back(one.case_number, one.case_count, one.answer);
    cancel = seen.size() == 2;
  };

  const Error error = error_of([&] {
    explain_each(Game::named("buckets"), Input::text("3  1 3  2 2 4  2 1 1"), take_two, {.cancel = &cancel});
  });
  EXPECT_EQ(error.kind(), ErrorKind::cancelled);
  EXPECT_EQ(seen, (decltype(seen){{1, 3, "Alice"}, {2, 3, "Bob"}}));
}

TEST(Library, ReadsANumberAsAnInputWould) {
  EXPECT_EQ(parse_whole_number("10^18"), 1'000'000'000'000'000'000);
  EXPECT_EQ(parse_whole_number("-2e3"), -2000);
  for (const char* text : {"", "x", "1.5", "10^19", "1 2"}) EXPECT_EQ(parse_whole_number(text), std::nullopt) << text;
}

TEST(Library, SharesAGameBetweenThreads) {
  const Game game = Game::named("chocolate");
  std::array<std::string, 4> answers;
  {
    std::vector<std::jthread> threads;
    threads.reserve(answers.size());
    for (std::string& answer : answers) {
      threads.emplace_back([&] { answer = printed(solve(game, Input::text("3 5 8 2"))); });
    }
  }
  for (const std::string& answer : answers) EXPECT_EQ(answer, "Bob\n");
}

}  // namespace
}  // namespace whowins::test
