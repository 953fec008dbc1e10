// A run of a solution that went wrong, and how it is made small.
#pragma once

#include <optional>
#include <span>

#include "commands/check/batches.hpp"
#include "commands/check/verdict.hpp"

namespace whowins::commands::check {

struct Failure : Verdict {
  Batch batch;
  /// Whether the run had the machine to itself. Only then does a timeout say something about the solution.
  bool ran_alone = true;
};

/// Returns nothing if the reply is right, or inconclusive.
std::optional<Failure> run_alone(const Candidate& candidate, Batch batch, oracle::Testbed& testbed);

/// Before a solution is accused on the word of the known solution, the search gets a longer try, which may correct the
/// samples, and the claim is tested against itself. Returns false if that refutes the known solution.
bool right_answers_hold(std::span<oracle::Sample> samples, oracle::Testbed& testbed);

/// What became of a failure when it was looked into.
struct Inquiry {
  enum class Result {
    confirmed,        ///< The solution is at fault.
    too_many_cases,   ///< The solution is only too slow for so many cases at once.
    too_many_runs,    ///< It is in time when no other run competes with it.
    claim_was_wrong,  ///< The known solution that it was compared with has been refuted.
  };

  Result result = Result::confirmed;
  /// How many of the batch's first cases have passed meanwhile.
  std::size_t passed = 0;
};

/// Confirms a failure, and then leaves as few and as small cases in it as still fail. The search of each smaller input
/// may take `search_steps`. The time that this takes is not charged to the deadline.
Inquiry look_into(Failure& failure, oracle::Testbed& testbed, const Candidate& candidate, UInt search_steps);

}  // namespace whowins::commands::check
