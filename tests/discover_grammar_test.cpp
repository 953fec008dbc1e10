// Discovery evaluates its grammar natively, and prints it as rules. These tests hold the two to one meaning.
#include <gtest/gtest.h>

#include <map>

#include <whowins/whowins.hpp>

#include "base/text.hpp"
#include "commands/discover/extension.hpp"
#include "commands/discover/measures.hpp"
#include "commands/discover/operations.hpp"
#include "commands/discover/probe.hpp"
#include "inputs/inputs.hpp"
#include "inputs/random_chooser.hpp"
#include "load/access.hpp"

namespace whowins::test {
namespace {

namespace discovery = commands::discover;

// Some random cases of a game, with what the sources give for them.
class GrammarBench {
 public:
  GrammarBench(std::string_view rules, std::string_view letters)
      : game_(Game::from_source(concat(rules, "def answer(value, *_): return value\n"))),
        sources_(sources_of(program(), letters, discovery::View::position)) {
    const std::unique_ptr<game::Rules> plain = discovery::extended_rules(program(), "", meter_);
    inputs::InputMaker maker(*plain, meter_);
    discovery::Probe probe(program(), sources_, meter_);
    Rng rng(1);
    while (cases_.size() < kCases) {
      inputs::RandomChooser chooser(rng, {.length = 7, .magnitude = 40});
      const inputs::MadeInput input = maker.make(chooser).value();
      cases_.push_back(input.entered);
      observations_.push_back(probe.observe(input).value().front());
    }
    for (std::size_t row = 0; row < discovery::kRows; ++row) rows_.at(row) = &observations_[row % kCases];
  }

  // Notes the measures up to this cost that are wanted.
  void enumerate(int dearest, Callback<bool(const discovery::Measure&)> is_wanted) {
    // Sequences that are dearer than the first few are not extended, which keeps the test quick.
    constexpr std::size_t kKeptSequences = 48;

    discovery::Measures measures(sources_, rows_, kKeptSequences, meter_);
    for (int cost = 1; cost <= dearest; ++cost) {
      measures.enumerate(cost, [&](const discovery::Measure& measure, const discovery::Column& values) {
        if (is_wanted(measure)) expected_.emplace(measure_text(measure, draft_), values);
        return true;
      });
    }
  }

  void note(const discovery::Operation& operation, std::string_view left, std::string_view right) {
    const auto column_of = [&](std::string_view name) {
      const auto source = std::ranges::find(sources_.all, name, &discovery::Source::text) - sources_.all.begin();
      discovery::Column column{};
      for (std::size_t row = 0; row < discovery::kRows; ++row)
        column.at(row) = rows_.at(row)->at(static_cast<std::size_t>(source)).front();
      return column;
    };
    discovery::Column values{};
    if (operation.meaning.on_columns(column_of(left), column_of(right), values))
      expected_.emplace(draft_.filled(operation.pattern, {{'L', left}, {'R', right}}), values);
  }

  [[nodiscard]] std::size_t noted() const { return expected_.size(); }

  // Runs the text of all that was noted as one claim.
  void expect_same_as_rules() {
    std::string body = draft_.take_assignments() + "return [\n";
    for (const auto& [text, values] : expected_) body += concat("int(", text, "),\n");
    const std::string claim = sources_.claim_with(body + ']');
    const std::unique_ptr<game::Rules> rules = discovery::extended_rules(program(), claim, meter_);

    for (std::size_t row = 0; row < kCases; ++row) {
      rules->enter(cases_[row]);
      const std::string printed = rules->claim(cases_[row], {}, game::Ways::first).text;
      const std::vector<std::string_view> numbers = split(printed, ' ');
      for (std::size_t k = 0; const auto& [text, values] : expected_)
        ASSERT_EQ(numbers.at(k++), concat(values.at(row))) << text;
    }
  }

 private:
  static constexpr std::size_t kCases = 32;

  [[nodiscard]] const lang::Program& program() const { return detail::Access::of(game_).program(); }

  Game game_;
  Budget budget_;
  Meter meter_{budget_};
  discovery::SourceSet sources_;
  discovery::Draft draft_ = sources_.draft;

  std::vector<game::Case> cases_;
  std::vector<discovery::Observation> observations_;
  std::array<const discovery::Observation*, discovery::kRows> rows_{};
  std::map<std::string, discovery::Column> expected_;
};

TEST(Grammar, EachStepAndAggregateMeansWhatItPrints) {
  // A rule is tried on a few measures, as it is printed differently after a map, a zip or a slice.
  constexpr int kMeasuresOfARule = 4;

  std::map<const void*, int> uses;
  const auto has_a_rare_rule = [&](const discovery::Measure& measure) {
    if (measure.recipe == nullptr) return true;
    bool is_rare = ++uses[measure.aggregate] <= kMeasuresOfARule;
    for (const discovery::Recipe* recipe : {measure.recipe, measure.recipe->partner}) {
      if (recipe != nullptr) is_rare |= ++uses[recipe->step] <= kMeasuresOfARule;
    }
    return is_rare;
  };
  for (const std::string_view start : {"read_list(read(2, 9), 1, 99), read(1, 5)", "read_list(read(0, 9), -9, 9), 0",
                                       "read_word('ab', 1, 9), read(1, 5)"}) {
    GrammarBench bench(concat("def start(): return ", start, "\ndef move(a, k): lose()\n"), "ab");
    bench.enumerate(7, has_a_rare_rule);
    bench.expect_same_as_rules();
  }

  for (const discovery::Step& step : discovery::steps()) EXPECT_TRUE(uses.contains(&step)) << step.pattern;
  for (const discovery::Aggregate& rule : discovery::aggregates()) EXPECT_TRUE(uses.contains(&rule)) << rule.pattern;
}

TEST(Grammar, GridsAndPairsMeanWhatTheyPrint) {
  GrammarBench bench(
      "def start():\n    n = read(1, 4)\n"
      "    return [read_list(n, 0, 9) for _ in range(n)], [(read(1, 9), read(1, 9)) for _ in range(n)]\n"
      "def move(grid, x): lose()\n",
      "");
  int count = 0;
  bench.enumerate(4, [&](const discovery::Measure& /*measure*/) { return ++count % 5 == 0; });
  EXPECT_GT(bench.noted(), 100U);
  bench.expect_same_as_rules();
}

TEST(Grammar, EachOperationMeansWhatItPrints) {
  GrammarBench bench("def start(): return read(-99, 99), read(1, 99), read(1, 9)\ndef move(p, q, r): lose()\n", "");
  for (const discovery::Operation& operation : discovery::operations()) {
    const std::size_t before = bench.noted();
    bench.note(operation, "p", "r");
    bench.note(operation, "q", "r");
    EXPECT_GT(bench.noted(), before) << operation.pattern;
  }
  bench.expect_same_as_rules();
}

}  // namespace
}  // namespace whowins::test
