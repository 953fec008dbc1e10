#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whowins/coverage.hpp>
#include <whowins/error.hpp>
#include <whowins/game.hpp>
#include <whowins/options.hpp>
#include <whowins/program_runner.hpp>

namespace whowins {

/// Gets an input in the judge's format, and returns what it would print. An exception counts as a crash.
using Solution = std::function<std::string(std::string_view input)>;

enum class FailureKind {
  wrong_answer,     ///< A token of the output differs.
  letter_case,      ///< The output differs only in letter case.
  crash,            ///< A program ended with a signal, or a status other than 0.
  exception,        ///< A `Solution` threw.
  error,            ///< The claim failed, as by a division by zero.
  too_slow,         ///< A program passed its time limit, or the claim does not finish on a tiny input.
  out_of_memory,    ///< A program passed its memory limit.
  too_much_output,  ///< A program printed far more than any answer.
  wrong_canonical,  ///< The rules are at fault: the search gives another result with their `canonical` than without.
  contradiction,    ///< The claim's answers for some valid inputs cannot all be right, whatever their values are.
};

/// A valid input that starts where some moves from another one lead. More members may be added at the end.
struct LaterInput {
  /// The labels of those moves.
  std::vector<std::string> moves;
  /// In the judge's format.
  std::string input;
  /// What the claim answers.
  std::string actual;
};

/// An input on which a solution fails, made as small as it would go. More members may be added at the end.
struct Counterexample {
  /// In the judge's format.
  std::string input;
  std::string expected;
  std::string actual;
  /// What is wrong, in words: `summary`, and on further lines any `quote`.
  std::string problem;
  /// Where `expected` comes from: `Method::search`, or `Method::claim` past its reach.
  Method judged_by = Method::search;
  /// Why `expected` is right. May be empty.
  std::string reason;

  // NOLINTBEGIN(*-redundant-member-init): with these, code that lists only the members above gets no warning
  FailureKind kind = FailureKind::wrong_answer;
  /// What a crash ended with, what an exception says, or the limit that was passed. It is empty for other kinds.
  std::string detail = {};
  /// The claim's own error, for `FailureKind::error`.
  std::optional<Diagnostic> error = {};
  /// How many cases the input has. It has more than the rules demand only if none of them fails alone.
  std::uint64_t cases = 1;
  /// The first case, counted from 1, whose answer is wrong or missing.
  std::uint64_t failing_case = 1;
  /// What is wrong, on one line.
  std::string summary = {};
  /// The lines of a program's standard error that name the cause of a crash, or the rest of the claim's error. They
  /// are safe to print, and must not be wrapped.
  std::string quote = {};
  /// How many more answers than the expected one the rules allow for the failing case.
  std::uint64_t other_right_answers = 0;
  /// This is false if the right answer is not known, as a crash or a contradiction does not need it. `expected` is
  /// then empty.
  bool has_expected = true;
  /// What a large input holds, in a sentence. It is empty for a small one.
  std::string description = {};
  /// For a contradiction: the inputs whose answers rule out `actual`. If there is none, the rules do so alone.
  std::vector<LaterInput> later_inputs = {};
  /// The solution failed on one of its very first inputs, perhaps because it expects other line ends.
  bool layout_may_differ = false;
  // NOLINTEND(*-redundant-member-init)
};

/// More members may be added at the end.
struct CheckReport {
  /// Empty for a pass.
  std::optional<Counterexample> counterexample;
  /// `inputs` and `claim_was_set_aside`, in words.
  std::string coverage;
  std::uint64_t searched = 0;           ///< Inputs that were compared with exact search.
  std::uint64_t by_known_solution = 0;  ///< Larger ones that were compared with the game's claim.
  std::uint64_t skipped = 0;            ///< Those that were too hard for both, or on which the rules overflow.

  /// The inputs that the solution got right.
  Coverage inputs = {};
  /// Whether the game's own claim was not used to judge the solution, because it was found to be wrong or because it
  /// does not list all the right answers.
  bool claim_was_set_aside = false;
  /// Says how a program failed on a large input that nothing could answer, where the rules have neither a range of
  /// `CASES` nor a `limit_sum`. Their limits may then be wider than the judge's, so this is no counterexample.
  std::string warning = {};  // NOLINT(*-redundant-member-init): as in `Counterexample`
};

/// Looks for an input on which the game's `claim`, or a solution, differs from exact search. It ends at the first, or
/// when `options.timeout` is spent: 5 seconds unless set. Throws `Error` if it could search no input.
/// The solution is called from the caller's thread alone.
[[nodiscard]] CheckReport check(const Game& game, const Options& options = {});
[[nodiscard]] CheckReport check(const Game& game, const Solution& solution, const Options& options = {});

/// The same for a program that may crash, hang or flood. Shrinking and explaining a failure take up to about 10 seconds
/// more, and runs that time out may add to that.
[[nodiscard]] CheckReport check_program(const Game& game, const ProgramRunner& program, const Options& options = {});

}  // namespace whowins
