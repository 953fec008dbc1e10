#pragma once

#include <optional>
#include <vector>

#include "backend/cpp/search_plan.hpp"
#include "lang/check/program.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::cpp {

/// How a submission answers a case.
enum class Approach : std::uint8_t { claim, search };

/// The part of a lowered program that a submission needs.
struct Submitted {
  /// For `Approach::claim` the program must have one.
  Submitted(const lang::Program& checked, Approach approach);

  ir::Program program;
  /// Empty if the claim answers.
  std::optional<SearchPlan> search;
  /// The claim or `answer`, with its choices as loops. Empty if the search alone names the winner.
  std::optional<std::size_t> answer;
  /// The functions that the rest of the file calls.
  std::vector<std::size_t> entry_points;
  /// The functions that may run, each after those that it calls unless they call it back.
  std::vector<std::size_t> functions;
  /// Those that are called before they are defined, by another function.
  std::vector<std::size_t> declared_ahead;
  bool recurses = false;
  /// A string may hold characters beyond ASCII, so that a byte is too small for one.
  bool has_wide_text = false;
};

}  // namespace whowins::cpp
