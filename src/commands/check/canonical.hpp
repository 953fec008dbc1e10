// Tests the rules' `canonical` by searching with it and without. A wrong one makes every searched answer suspect.
#pragma once

#include <optional>

#include <whowins/check.hpp>

#include "oracle/testbed.hpp"

namespace whowins::commands::check {

/// Looks among the smallest inputs for one on which the two searches differ.
std::optional<Counterexample> refute_canonical(oracle::Testbed& testbed);

/// Tests one input that the oracle has searched. This keeps a wrong `canonical` from accusing a right solution.
std::optional<Counterexample> refute_canonical_on(oracle::Testbed& testbed, const inputs::MadeInput& input);

}  // namespace whowins::commands::check
