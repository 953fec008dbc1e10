#pragma once

#include <optional>

#include "commands/check/failure.hpp"
#include "oracle/full_files.hpp"

namespace whowins::commands::check {

/// A solution has failed on a file at the judge's limits.
struct FullFailure {
  oracle::FullFile file;
  Verdict verdict;
  /// A few of its cases that fail too, if some do.
  std::optional<Failure> part;
  /// Nothing could answer the file, and the rules do not say that their limits are a judge's. The solution may be a
  /// brute force that was never meant for it.
  bool is_only_a_warning = false;
};

/// Runs a solution on the `FullFiles`, one at a time and with the machine to itself, as its time is what counts.
class FullRuns {
 public:
  FullRuns(oracle::Testbed& testbed, const Candidate& candidate, UInt seed);

  /// Whether to run the next file, given the effort in steps that has gone into all other runs.
  [[nodiscard]] bool is_due(UInt other_effort) const;
  [[nodiscard]] bool has_many_cases_left() const { return !has_warned_ && files_.has_many_cases_left(); }
  std::optional<FullFailure> run_next();

  /// The large files that have passed.
  [[nodiscard]] const FilesAtTheLimits& passed() const { return passed_; }
  /// All the steps that have been taken here.
  [[nodiscard]] UInt steps() const { return steps_; }

 private:
  std::optional<FullFailure> run(oracle::FullFile file);
  std::optional<Failure> failing_part(const oracle::CaseOrder& cases, const Verdict& verdict);

  oracle::Testbed& testbed_;
  const Candidate& candidate_;
  oracle::FullFiles files_;
  FilesAtTheLimits passed_;
  UInt steps_ = 0;
  UInt values_run_ = 0;
  bool has_warned_ = false;
};

}  // namespace whowins::commands::check
