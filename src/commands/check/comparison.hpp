// The two ways in which a solution is compared with the oracle. Both end at the first failure, which they shrink, at
// the deadline, or when they have tried every input.
#pragma once

#include <limits>

#include "commands/check/candidate.hpp"
#include "commands/check/finding.hpp"

namespace whowins::commands::check {

inline constexpr UInt kNoLimit = std::numeric_limits<UInt>::max();

/// The time for shrinking a failure, on top of that for finding it. Most take milliseconds, and a slow program seconds.
inline constexpr Seconds kShrinkTime{5};

/// Tries the game's claim on one case at a time, for up to `most_inputs`.
Finding check_claim(oracle::Testbed& testbed, UInt seed, UInt most_inputs = kNoLimit);

/// Runs a solution on whole files, about `most_runs` times at most.
Finding check_runs(oracle::Testbed& testbed, const Candidate& candidate, UInt seed, UInt most_runs = kNoLimit);

}  // namespace whowins::commands::check
