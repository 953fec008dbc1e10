// Compares an answerer with exact search over generated inputs.
#pragma once

#include <whowins/check.hpp>

#include "oracle/coverage.hpp"
#include "oracle/oracle.hpp"

namespace whowins::analysis {

inline constexpr Seconds kDefaultCheckTime{5};
/// What shrinking may add to the budget.
inline constexpr Seconds kShrinkTime{5};

/// One run of an outside solution.
struct Reply {
  std::string output;
  /// What went wrong, as in "crashes with exit status 9". Empty if it ended normally.
  std::string failure;
  /// Indented lines in which the solution itself says why, if it does.
  std::string quote;
  bool timed_out = false;
  /// The run was given up through no fault of the solution, and shows nothing.
  bool is_unknown = false;
};

struct Answerer {
  /// Throws only if the solution cannot be run at all. Output past `enough` bytes need not be kept.
  std::function<Reply(std::string_view input, std::size_t enough)> run;
  /// How many may call `run` at a time.
  unsigned threads = 1;
  /// After this long a run has `timed_out`.
  Seconds time_limit{};
  /// What a report calls it.
  std::string_view name = "solution";
};

/// What a check found, and the case of the counterexample at which it goes wrong.
struct Finding {
  CheckReport report;
  Coverage coverage;
  std::size_t failing_case = 0;
  std::optional<MadeInput> failing_input;  // if it was searched
  std::string right_output;                // as `solve` prints it
};

/// An input on which search gives another value with the rules' canonical form than without, among the smallest.
std::optional<Counterexample> refute_canonical(Oracle& judge, const game::RulesMaker& make_rules);

/// The same test of one input, which the judge has searched. It keeps a wrong form from accusing a right solution.
std::optional<Counterexample> refute_canonical(Oracle& judge, const game::RulesMaker& make_rules,
                                               const MadeInput& input);

/// Goes on until the judge is late, or has tried `most_inputs`.
Finding check_claim(Oracle& judge, UInt seed, UInt most_inputs = ~UInt{0});

/// Goes on until the judge is late, or for `most_runs`.
Finding check_answerer(Oracle& judge, const Answerer& answerer, UInt seed, UInt most_runs = ~UInt{0});

/// Tests the rules' claim against search for a while, and has the judge trust it if it holds.
void vet_claim(Oracle& judge, UInt seed);

}  // namespace whowins::analysis
