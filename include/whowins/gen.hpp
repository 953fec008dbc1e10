// A problem setter's tests for a game. Members may be added at the end of each struct.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whowins/check.hpp>
#include <whowins/coverage.hpp>
#include <whowins/game.hpp>
#include <whowins/options.hpp>
#include <whowins/program_runner.hpp>

namespace whowins {

enum class TestKind {
  smallest,  ///< The first inputs in order of size, for each outcome.
  small,     ///< Searched inputs of a few values, with the outcomes in balance.
  medium,    ///< The largest inputs that were searched, likewise.
  large,     ///< One case past the reach of search, not far below the limits.
  maximum,   ///< A file at the limits of the rules: the largest case, the most cases, or a shape between.
  kill,      ///< An input that breaks one of the wrong programs.
  special,   ///< Inputs at the constants of the rules, at powers of two, or with an answer that is rare at their size.
};

/// The name of the enumerator.
[[nodiscard]] std::string_view to_string(TestKind kind) noexcept;

struct TestFile {
  /// Its number and its kind, as in "03-small".
  std::string name;
  TestKind kind = TestKind::smallest;
  /// In the judge's format.
  std::string input;
  /// What `solve` prints for that input.
  std::string output;
};

/// Whether there could be tests past the reach of search, which only a known solution can answer.
enum class LargeTests { allowed, no_known_solution, known_solution_refuted };

/// What became of one wrong program.
struct KillAttempt {
  /// The index of the test that breaks it, if one was found.
  std::optional<std::size_t> test;
  /// How it breaks, or else what it was tried on.
  CheckReport report;
};

struct TestRequest {
  /// For each of these a test is added that breaks it, if 1,200 runs find one.
  std::vector<ProgramRunner> wrong_programs;
};

struct TestSet {
  std::vector<TestFile> tests;
  /// One for each wrong program, in their order.
  std::vector<KillAttempt> kills;
  LargeTests large_tests = LargeTests::allowed;
  /// The most values that a test could have, if the memory limit held that below the usual three million.
  std::optional<std::uint64_t> value_limit;
  SkippedInputs skipped;
  /// Whether `options.timeout` ended some of the work early, so that another machine may give other tests.
  bool was_cut_short = false;
  /// The rules allow several outputs for one input, of which a test has only one. The judge then needs a checker.
  bool needs_checker = false;
};

/// Makes tests, and writes no file. The work is a fixed number of steps, a few seconds' worth, so one `options.seed`
/// gives the same tests on any machine. `options.timeout`, if set, stops it, and then again the search for each kill.
/// Throws `Error` if it could search no input, or if the rules' `canonical` is wrong.
[[nodiscard]] TestSet generate_tests(const Game& game, const TestRequest& request = {}, const Options& options = {});

}  // namespace whowins
