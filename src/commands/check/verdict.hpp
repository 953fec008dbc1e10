// One run of a solution, and whether what it printed is right.
#pragma once

#include <optional>
#include <string_view>

#include "commands/check/candidate.hpp"

namespace whowins::commands::check {

/// A run that went wrong.
struct Verdict {
  Reply reply;
  FailureKind kind = FailureKind::wrong_answer;
  /// The index of the first case whose answer is wrong or missing, or else of the last.
  std::size_t failing_case = 0;
};

/// Runs the candidate on `file`, which has these cases. Any thread may call this.
Reply run_cases(const Candidate& candidate, const oracle::CaseOrder& cases, std::string_view file);

/// Compares the output token by token, up to the first case that has no known answer. Returns nothing if the reply is
/// right, or inconclusive.
std::optional<Verdict> verdict_on(const Candidate& candidate, const oracle::CaseOrder& cases, Reply reply);

}  // namespace whowins::commands::check
