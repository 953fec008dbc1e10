// A run of a solution that went wrong, and how it is made small.
#pragma once

#include <optional>
#include <string_view>

#include "commands/check/batches.hpp"
#include "commands/check/candidate.hpp"

namespace whowins::commands::check {

struct Failure {
  Batch batch;
  Reply reply;
  FailureKind kind = FailureKind::wrong_answer;
  /// The index of the first case whose answer is wrong or missing, or else of the last.
  std::size_t failing_case = 0;
  /// Whether the run had the machine to itself. Only then does a timeout say something about the solution.
  bool ran_alone = true;
};

/// Runs the candidate on `file`, which has the cases of the batch. Any thread may call this.
Reply run_batch(const Candidate& candidate, const Batch& batch, std::string_view file);

/// Compares the output token by token. Returns nothing if the reply is right, or inconclusive.
std::optional<Failure> failure_of(const Batch& batch, Reply reply);

/// What became of a failure when it was looked into.
struct Inquiry {
  enum class Result {
    confirmed,        ///< The solution is at fault.
    too_many_cases,   ///< The solution is only too slow for so many cases at once.
    too_many_runs,    ///< It is in time when no other run competes with it.
    claim_was_wrong,  ///< The search has refuted the answer that it was compared with.
  };

  Result result = Result::confirmed;
  /// How many of the batch's first cases have passed meanwhile.
  std::size_t passed = 0;
};

/// Confirms a failure, and then leaves as few and as small cases in it as still fail. The search of each smaller input
/// may take `search_steps`. The time that this takes is not charged to the deadline.
Inquiry look_into(Failure& failure, oracle::Testbed& testbed, const Candidate& candidate, UInt search_steps);

}  // namespace whowins::commands::check
