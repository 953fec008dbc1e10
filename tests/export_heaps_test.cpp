// The public call behind `export`, and the programs that it makes from the periods of heap games.
#include <gtest/gtest.h>

#include <whowins/whowins.hpp>

#include "base/random.hpp"
#include "base/text.hpp"
#include "solve/octal/periodic_claim.hpp"
#include "support/errors.hpp"
#include "support/shell.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

// A winner says little of a table, so once the exported program has ended, this prints the values of the first heaps.
constexpr std::string_view kHeapDriver = R"(
#include "solution.cpp"
struct PrintsValues {
  ~PrintsValues() {
    for (long long heap = 0; heap < HEAPS; ++heap) std::printf("%lld\n", solution::grundy(heap));
  }
} at_exit;
)";

// A subtraction game with these moves, which has no splits.
std::string subtraction_code(std::initializer_list<std::size_t> amounts) {
  std::string digits(std::max(amounts), '0');
  for (const std::size_t taken : amounts) digits[taken - 1] = '3';
  return "0." + digits;
}

void expect_right_export(const std::string& code, bool computes_its_table) {
  const Game game = Game::load(code);
  const ExportedProgram program = export_cpp(game);
  const GrundyValues values = grundy(game, kIntMax);
  EXPECT_EQ(program.made_from, ExportedFrom::period);
  EXPECT_EQ(program.preperiod, values.preperiod());
  EXPECT_EQ(program.period, values.period());
  EXPECT_LT(program.source.size(), 64'000U);
  EXPECT_EQ(program.source.find("RARE_HEAPS") != std::string::npos, computes_its_table);

  const Scratch scratch;
  scratch.write("solution.cpp", program.source);
  scratch.write("driver.cpp", kHeapDriver);
  const Int heaps = values.preperiod().value() + 2 * values.period().value();
  ASSERT_EQ(scratch.run(concat("c++ -std=c++17 -O0 -Wall -Werror driver.cpp -DHEAPS=", heaps)), prints(""));

  const std::string input = "3 1000000000000000000 999999999999999989 77";
  std::string expected = solved(game, input);
  for (Int heap = 0; heap < heaps; ++heap) expected += concat(values.at(heap), '\n');
  EXPECT_TRUE(scratch.run("./a.out", input) == prints(expected));
}

TEST(ExportedCode, AnswersAsSolveDoes) {
  const Scratch scratch;
  ASSERT_EQ(scratch.run("whowins export 0.137 > solution.cpp && c++ -std=c++17 -O0 -Wall -Werror solution.cpp"),
            prints(""));
  const Game game = Game::load("0.137");
  Rng rng(1);
  for (int k = 0; k < 40; ++k) {
    const std::string input = concat("2 ", k * 3, ' ', rng.between(0, k % 2 == 0 ? 100 : 1'000'000'000'000'000'000));
    EXPECT_EQ(scratch.run("./a.out", input), prints(solved(game, input))) << input;
  }
}

TEST(ExportedCode, WritesOutAShortTable) {
  for (const char* code : {"0.", "4.3", "0.644"}) expect_right_export(code, false);
}

TEST(ExportedCode, ComputesALongTableFromItsRareHeaps) { expect_right_export("0.16", true); }

TEST(ExportedCode, ComputesALongTableWhoseRareValuesDependOnParity) { expect_right_export("0.127", true); }

TEST(ExportedCode, ComputesALongTableOfAGameWithoutSplits) {
  expect_right_export(subtraction_code({82, 167, 249}), true);
}

TEST(ExportedCode, HasNoClaimForALongTableWithoutRareValues) {
  Budget budget;
  Meter meter(budget);
  octal::Values values(budget.memory());
  Rng rng(1);
  while (values.size() < 100'000) values.push_back(static_cast<octal::GrundyValue>(rng.between(0, 15)));
  EXPECT_FALSE(octal::periodic_claim(octal::parse_code("0.77"), values, {.start = 99'000, .length = 1'000}, meter));
}

TEST(ExportedCode, IsRefusedWithoutAPeriod) {
  EXPECT_EQ(run("whowins export grundys-game"),
            refuses("whowins: error: the Grundy values cannot be exported: this game has no known period\n"
                    "  hint: without a period, no table covers every heap that the rules allow; the search can be"
                    " exported with '--by search'\n"));
}

TEST(ExportedCode, KeepsToTheLimitsWhileItLooksForAPeriod) {
  EXPECT_EQ(error_of([] { return export_cpp(Game::load("0.6"), {.max_memory = 1 << 20}); }).kind(), ErrorKind::limit);
}

TEST(ExportCall, PrefersTheClaimOfARuleFile) {
  for (const char* name : {"kayles", "buckets", "nim"}) {
    const ExportedProgram program = export_cpp(Game::named(name));
    EXPECT_EQ(program.made_from, ExportedFrom::claim) << name;
    EXPECT_EQ(program.period, std::nullopt) << name;
    EXPECT_EQ(run(concat("whowins export ", name)), prints(program.source));
  }
}

TEST(ExportCall, NeedsAKnownSolutionUnlessTheSearchIsWanted) {
  const Error error = error_of([] { return export_cpp(Game::named("cram")); });
  EXPECT_EQ(error.kind(), ErrorKind::usage);
  EXPECT_EQ(error.diagnostic().remedy, Remedy::use_search);
  EXPECT_EQ(export_cpp(Game::named("nim"), {.method = Method::search}).made_from, ExportedFrom::search);
}

TEST(ExportCall, PrintsJson) {
  EXPECT_TRUE(run("whowins export 0.77 --json")
                  .out.starts_with(R"({"made_from":"period","preperiod":71,"period":12,"source":"//)"));
  EXPECT_TRUE(run("whowins export nim --json")
                  .out.starts_with(R"({"made_from":"claim","preperiod":null,"period":null,"source":"//)"));
}

}  // namespace
}  // namespace whowins::test
