#pragma once

#include <whowins/discover.hpp>

#include "lang/check/program.hpp"
#include "oracle/testbed.hpp"

namespace whowins::commands::discover {

/// Solves small inputs, fits the simplest formula to some, and attacks that with the rest and with fresh ones. Each
/// input that breaks it joins those that the next formula must fit.
///
/// `thoroughness` is at most 1, and scales the steps that go into solving inputs.
Discovery find_formula(const lang::Program& program, oracle::Testbed& testbed, UInt seed, double thoroughness);

}  // namespace whowins::commands::discover
