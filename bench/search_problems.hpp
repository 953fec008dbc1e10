// The rule files on which search is timed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness.hpp"

namespace whowins::bench {

struct Problem {
  std::string_view name;
  std::string source;
  std::string input;
  /// This is what a strong contestant would write for it.
  Command rival;
};

std::vector<Problem> search_problems();

/// Writes a problem as `rules.game` and `input`, and returns the arguments that solve it on one thread.
Command lay_out(const Problem& problem);

}  // namespace whowins::bench
