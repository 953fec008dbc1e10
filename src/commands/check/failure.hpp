// A run of a solution that went wrong, and how it is made small.
#pragma once

#include "commands/check/check.hpp"

namespace whowins::analysis {

/// The cases of one run, each placed after the one before.
using Batch = std::vector<Sample>;

struct Failure {
  Batch batch;
  Reply reply;
  std::size_t failing_case = 0;
  bool only_letter_case = false;
  /// Whether the run had the machine to itself. Only then does a timeout say something about the solution.
  bool ran_alone = true;
};

/// Runs the answerer on a file with these cases. Any thread may call it.
Reply run_batch(const Answerer& answerer, const Batch& batch, std::string_view file);

/// Compares token by token. Nothing if the reply is right, or says nothing.
std::optional<Failure> failure_of(const Batch& batch, Reply reply);

/// What became of a failure when it was looked into.
struct Inquiry {
  enum class Result {
    confirmed,
    too_many_cases,   // the solution is only too slow for so many at once
    too_many_runs,    // it is in time when no other run competes with it
    claim_was_wrong,  // the search has refuted the answer that it was compared with
  };

  Result result = Result::confirmed;
  /// How many of the batch's first cases have passed meanwhile.
  std::size_t passed = 0;
};

/// Confirms a failure, and then leaves as few and as small cases in it as still fail. `search_steps` are for each
/// smaller input. It takes its own time, and leaves the judge's deadline moved.
Inquiry look_into(Failure& failure, Oracle& judge, const Answerer& answerer, UInt search_steps);

}  // namespace whowins::analysis
