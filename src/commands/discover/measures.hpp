// The measurements from which formulas are built. Each is text in the rule language, so the machine that runs rules
// also measures them, and a formula prints as what was tested.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "lang/check/program.hpp"

namespace whowins::discover {

struct Measure {
  std::string text;  // an int or a bool, which needs no brackets around it
  int cost = 1;
  bool is_truth = false;
};

/// Statements that define a name which measures use.
struct Definition {
  std::string name;
  std::string code;  // lines without indentation
};

struct Vocabulary {
  /// Of `claim`.
  std::vector<std::string> parameters;
  /// If the measures are of one part of a sum: as in `for stones in parts`.
  std::string loop_over_parts;
  std::vector<Definition> definitions;  // each after those that it uses
  std::vector<Measure> measures;
  /// The numbers in the rules.
  std::set<Int> constants;

  /// A whole `claim` with this body and the definitions that it needs. The lines have no indentation.
  [[nodiscard]] std::string claim_with(std::string_view body) const;
};

/// Draws on the position's types and on what `start`, the moves and `result` use, never on a claim or a docstring.
/// `letters` are those that occur in the inputs' strings.
Vocabulary vocabulary_of(const lang::Program& program, std::string_view letters, bool of_parts);

/// Whether the code has this name as a whole word.
bool mentions(std::string_view code, std::string_view name);

}  // namespace whowins::discover
