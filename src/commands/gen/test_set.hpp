#pragma once

#include <vector>

#include <whowins/gen.hpp>

#include "inputs/skipped.hpp"
#include "oracle/testbed.hpp"

namespace whowins::commands::gen {

struct MadeTests {
  /// They have no names yet.
  std::vector<TestFile> tests;
  inputs::Skipped skipped;
};

/// Makes the smallest cases, small and medium ones with every outcome in balance, and large ones as far as anything
/// can answer them. Throws if no input could be searched.
MadeTests make_tests(oracle::Testbed& testbed, UInt seed);

}  // namespace whowins::commands::gen
