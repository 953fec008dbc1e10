// Turns what a `SelfTest` has found into a finding.
#pragma once

#include <whowins/check.hpp>

#include "oracle/self_test.hpp"
#include "oracle/testbed.hpp"

namespace whowins::commands::check {

/// Returns the smallest flaw that can be reached from this one.
oracle::Flaw shrunk(oracle::Flaw flaw, oracle::SelfTest& test, oracle::Testbed& testbed);

Counterexample counterexample_of(const oracle::Flaw& flaw, oracle::Testbed& testbed);

}  // namespace whowins::commands::check
