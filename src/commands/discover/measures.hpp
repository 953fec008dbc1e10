// The measurements from which formulas are built. Each is text in the rule language, so the machine that runs rules
// also measures them, and a formula prints as what was tested.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lang/check/program.hpp"

namespace whowins::commands::discover {

/// A condition in both senses, without brackets around either.
struct Truth {
  std::string holds;
  std::string fails;
};

struct Measure {
  /// An expression that gives an int or a bool, and needs no brackets around it.
  std::string text;
  int cost = 1;
  /// This is set if the measure is a bool.
  std::optional<Truth> truth;
};

/// Statements that define a name which measures use.
struct Definition {
  std::string name;
  std::string code;
};

/// All the measures of one game. None of the code in here is indented.
struct MeasureSet {
  /// The parameters of the claim.
  std::vector<std::string> parameters;
  /// If the measures are of one part of a sum, this is the loop over the parts, as in `for stones in parts`.
  std::string loop_over_parts;
  /// Each definition comes after those that it uses.
  std::vector<Definition> definitions;
  std::vector<Measure> all;
  /// The numbers in the rules that may be thresholds or moduli.
  std::set<Int> constants;
  /// A name that neither the rules nor the measures use.
  std::string unused_name;

  [[nodiscard]] bool are_of_parts() const { return !loop_over_parts.empty(); }
  /// The definitions that this code needs, directly or through others, in their order.
  [[nodiscard]] std::vector<const Definition*> definitions_for(std::string_view code) const;
  /// A whole function with the claim's parameters: one line for its head, then the definitions that the body needs, and
  /// then the body.
  [[nodiscard]] std::string function_with(std::string_view name, std::string_view body) const;
};

/// Whether to measure a whole position, or one part of a sum.
enum class Unit { position, part };

/// Draws on the position's types and on what `start`, the moves and `result` use, never on a claim or a docstring.
/// `letters` are those that occur in the inputs' strings.
MeasureSet measures_of(const lang::Program& program, std::string_view letters, Unit unit);

/// Whether the code has this name as a whole word.
bool mentions(std::string_view code, std::string_view name);

}  // namespace whowins::commands::discover
