#include <gtest/gtest.h>

#include <numeric>

#include "base/random.hpp"
#include "base/text.hpp"
#include "commands/discover/fit.hpp"

namespace whowins::test {
namespace {

namespace fitting = commands::discover;

// The statements that `fit` finds for answers that depend on two numbers and a list.
std::string body_for(Callback<std::string(int p, int q, const std::vector<int>& a)> answer,
                     const std::optional<fitting::CaseLabel>& label = std::nullopt) {
  using fitting::Sort;
  constexpr fitting::Effort kEffort{{.measures = 200, .operations = 200}, 500, 30'000, 3, 600};
  const fitting::SourceSet sources{
      .draft = {{"p", "q", "a"}, {}},
      .all = {{Sort::number, "p"}, {Sort::number, "q"}, {Sort::number, "len(a)"}, {Sort::numbers, "a"}}};

  Rng rng(1);
  const auto draw = [&](Int lo, Int hi) { return static_cast<int>(rng.between(lo, hi)); };
  std::vector<fitting::Observation> observations;
  std::vector<std::string> answers;
  while (answers.size() < fitting::kRows) {
    const int p = draw(0, 90);
    const int q = draw(1, 13);
    std::vector<int> a(static_cast<std::size_t>(draw(1, 6)));
    for (int& item : a) item = draw(1, 20);
    observations.push_back({{p}, {q}, {static_cast<int>(a.size())}, a});
    answers.push_back(answer(p, q, a));
  }

  std::array<const fitting::Observation*, fitting::kRows> rows{};
  std::array<std::string_view, fitting::kRows> texts;
  std::ranges::transform(observations, rows.begin(), [](const fitting::Observation& one) { return &one; });
  std::ranges::copy(answers, texts.begin());
  const std::optional<fitting::Question> question = question_for_texts(texts, label);
  if (!question) return "no question";

  Budget budget;
  Meter meter(budget);
  return fit({sources, rows, {&*question, 1}}, kEffort, 23, meter).value_or(fitting::Formula{"none"}).body;
}

using ListOfInts = const std::vector<int>&;

int sum_of_list(ListOfInts a) { return std::accumulate(a.begin(), a.end(), 0); }

TEST(Fit, FindsATest) {
  EXPECT_EQ(body_for([](int p, int q, ListOfInts) { return p > q * q ? "yes" : "no"; }),
            "if p <= q * q:\n    return 'no'\nreturn 'yes'\n");
  EXPECT_EQ(body_for([](int p, int, ListOfInts) { return p % 11 == 3 || p % 11 == 4 || p % 11 == 8 ? "yes" : "no"; }),
            "if p % 11 not in [3, 4, 8]:\n    return 'no'\nreturn 'yes'\n");
  EXPECT_EQ(body_for([](int p, int, ListOfInts a) { return sum_of_list(a) - p > 7 ? "yes" : "no"; }),
            "if sum(a) - p > 7:\n    return 'yes'\nreturn 'no'\n");
}

TEST(Fit, WorksBackFromANumber) {
  EXPECT_EQ(body_for([](int p, int q, ListOfInts) { return concat(p % (q + 1)); }), "return p % (q + 1)\n");
  EXPECT_EQ(body_for([](int p, int q, ListOfInts a) { return concat(2 * sum_of_list(a) - p + q % 2 + 7); }),
            "return q % 2 + 2 * sum(a) - p + 7\n");
  EXPECT_EQ(body_for([](int p, int, ListOfInts a) { return concat((sum_of_list(a) + p + 1) / 2); }),
            "return (sum(a) + p + 1) // 2\n");
}

TEST(Fit, JoinsPieces) {
  EXPECT_EQ(body_for([](int p, int q, ListOfInts a) { return concat(p % 2 == 1 ? sum_of_list(a) - q : -1); }),
            "if p % 2 == 1:\n    return sum(a) - q\nreturn -1\n");
  EXPECT_EQ(body_for([](int p, int q, ListOfInts a) { return concat(std::min(sum_of_list(a) + q - 1, p + 2 * a[0])); }),
            "return min(sum(a) + q - 1, 2 * a[0] + p)\n");
}

TEST(Fit, FitsEachNumberOfAnAnswer) {
  EXPECT_EQ(body_for([](int p, int q, ListOfInts) { return concat(p - 1, ' ', q); }), "return p - 1, q\n");
  EXPECT_EQ(body_for([](int p, int q,
                        ListOfInts) { return p > q ? concat("Case #1: {", p - q, "} 'up'") : "Case #1: tie 0"; },
                     fitting::CaseLabel{"Case #"}),
            "if p > q:\n    return f'Case #{case_number()}: {{{p - q}}} \\'up\\''\n"
            "return f'Case #{case_number()}: tie 0'\n");
}

TEST(Fit, ReachesDeeperOverTheKeysToTheAnswer) {
  const auto answer = [](int, int q, ListOfInts a) {
    const auto odd = std::ranges::count_if(a, [](int item) { return item % 2 == 1; });
    return concat(odd * (odd + q) - q / (odd + 1));
  };
  EXPECT_EQ(body_for(answer), "measure = sum(x % 2 for x in a)\nreturn (q + measure) * measure - q // (measure + 1)\n");
}

TEST(Fit, MakesNoTableOfLengths) {
  EXPECT_EQ(body_for([](int, int, ListOfInts a) { return concat(std::array{0, 4, 1, 9, 2, 7, 5}.at(a.size())); }),
            "none");
  EXPECT_EQ(body_for([](int, int, ListOfInts a) { return concat(std::array{0, 1, 1, 3, 1, 3, 0}.at(a.size())); }),
            "none");
}

TEST(Fit, FindsNothingInNoise) {
  Rng rng(2);
  EXPECT_EQ(body_for([&](int, int, ListOfInts) { return rng.one_in(2) ? "yes" : "no"; }), "none");
  EXPECT_EQ(body_for([&](int, int, ListOfInts) { return concat(rng.below(9)); }), "none");
  EXPECT_EQ(body_for([](int p, int, ListOfInts) { return concat('w', p); }), "no question");
}

}  // namespace
}  // namespace whowins::test
