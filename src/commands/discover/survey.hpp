// What the text of the rules suggests that a formula may use.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "lang/check/program.hpp"

namespace whowins::commands::discover {

/// The helpers, numbers and strings that decide the game. Each multiplies the formulas, so only the first few are here.
struct Survey {
  /// These take one value and give a number.
  std::vector<const lang::Function*> helpers;
  std::set<Int> numbers;
  std::set<std::string> strings;
  /// The words among which `read_choice` chooses, where its call lists them.
  std::vector<std::string> choices;
};

Survey survey_of(const lang::Program& program);

/// Whether a claim that knows the value of the first position can say what is printed.
bool answer_follows_from_value(const lang::Program& program);

/// The local variables of `start` that hold its input, and have a value wherever it returns. There are none if the
/// first position has all of them as they are, or as lengths.
std::vector<std::string> variables_beside_position(const lang::Program& program);

/// Whether the first position is only literals and variables of the claim, and so has nothing to add to those.
bool position_repeats_variables(const lang::Program& program);

}  // namespace whowins::commands::discover
