// The three kinds of solution that can be checked, behind one interface.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <whowins/check.hpp>

#include "oracle/testbed.hpp"

namespace whowins::commands::check {

/// What one run of a solution gave.
struct Reply {
  std::string output;
  /// Empty if the run ended normally, whatever it printed.
  std::optional<FailureKind> failure;
  /// These become the members of a `Counterexample` with the same names.
  std::string detail;
  std::string quote;
  std::optional<Diagnostic> error;
  /// The run was given up through no fault of the solution, and shows nothing.
  bool is_inconclusive = false;

  [[nodiscard]] bool timed_out() const { return failure == FailureKind::too_slow; }
};

/// A solution under test, which answers whole files.
struct Candidate {
  /// Throws only if the solution cannot be run at all.
  std::function<Reply(const RunRequest&)> run;
  /// How many threads may call `run` at a time.
  unsigned threads = 1;
  /// Whether a run ends at the time limit. If not, an input that is meant to be too slow would hang the check.
  bool can_be_stopped = false;
  /// After this long a run has timed out.
  Seconds time_limit{};
  /// Whether it is the game's own claim.
  bool is_claim = false;
  bool ignores_case = false;
  /// Whether a failure is of use only on an input whose answers are known, as for a test.
  bool needs_right_answers = false;
};

/// Each candidate refers to what it was made from.
Candidate candidate_of(const Solution& solution, const Options& options);
Candidate candidate_of(const ProgramRunner& program, const Options& options);
Candidate claim_as_candidate(oracle::Testbed& testbed);

}  // namespace whowins::commands::check
