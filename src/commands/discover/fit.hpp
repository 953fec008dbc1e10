// Finds the cheapest formula that is right on a set of examples.
#pragma once

#include "commands/discover/question.hpp"
#include "commands/discover/workbench.hpp"

namespace whowins::commands::discover {

struct Formula {
  /// The statements of the claim.
  std::string body;
  int cost = 0;
};

/// What a formula is fitted to.
struct Examples {
  const SourceSet& sources;
  Observations rows;
  /// A formula for any one of these will do. They are tried in turn.
  std::span<const Question> questions;
  Inputs inputs = Inputs::go_further;
};

/// Finds a formula that is right on every row. Its choice of a form, and each of its numbers, costs less than `limit`.
std::optional<Formula> fit(const Examples& examples, const Effort& effort, int limit, Meter& meter);

}  // namespace whowins::commands::discover
