#pragma once

#include "commands/gen/test_files.hpp"

namespace whowins::commands::gen {

/// Adds the tests of the kinds `special`, `large` and `maximum`, as far as anything can answer them. `source` is the
/// one that the smaller tests came from.
void add_large_tests(TestFiles& files, const Plan& plan, oracle::Testbed& testbed, oracle::CaseSource& source,
                     UInt seed);

}  // namespace whowins::commands::gen
