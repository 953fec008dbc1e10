// Writes what has been fitted in the rule language.
#pragma once

#include "commands/discover/question.hpp"
#include "commands/discover/trees.hpp"

namespace whowins::commands::discover {

/// A formula for a question, before it is written.
struct Solution {
  /// Its leaves are labelled with the indices of the question's forms.
  TreePointer forms;
  /// For each form, a tree of terms for each of its numbers.
  std::vector<std::vector<TreePointer>> numbers;
};

/// The statements of the claim.
std::string claim_body(const Question& question, const Solution& solution, const Terms& terms);

}  // namespace whowins::commands::discover
