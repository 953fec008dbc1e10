#pragma once

#include "commands/check/check.hpp"

namespace whowins::analysis {

struct Test {
  std::string kind;  // such as "small"
  std::string input;
  std::string output;
};

struct TestSet {
  std::vector<Test> tests;
  Skipped skipped;
};

/// A problem setter's tests: the smallest cases, small and medium ones with every outcome in balance, and large ones if
/// the judge trusts a claim. Without a time limit, one seed always gives the same tests.
TestSet make_tests(Oracle& judge, UInt seed);

}  // namespace whowins::analysis
