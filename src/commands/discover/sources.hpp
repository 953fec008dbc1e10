// The numbers, lists and words from which formulas start. Each is text in the rule language, and is the only part of a
// formula that the machine evaluates during a fit. Whatever shape a position has, the grammar then sees only these.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "commands/discover/columns.hpp"
#include "commands/discover/draft.hpp"
#include "lang/check/program.hpp"

namespace whowins::commands::discover {

/// What a source, or an expression of the grammar, gives.
enum class Sort : std::uint8_t {
  nothing,
  number,
  truth,
  operand,  ///< A number that only serves steps, such as a modulus.
  letter,   ///< A letter that steps look for.
  text,     ///< Several letters that steps look for.
  numbers,
  truths,
  word,
};

constexpr bool is_sequence(Sort sort) { return sort == Sort::numbers || sort == Sort::truths || sort == Sort::word; }

struct Source {
  Sort sort = Sort::number;
  /// The expression or, if there is a `loop`, the element of a comprehension.
  std::string text;
  /// It is on the scale of grammar.hpp, and is 0 for what the input has as it is.
  int cost = 0;
  /// The clauses of the comprehension, as in `for row in grid`.
  std::string loop = {};  // NOLINT(*-redundant-member-init): it lets an initialiser leave this out

  [[nodiscard]] std::string whole() const { return loop.empty() ? text : '[' + text + ' ' + loop + ']'; }
};

/// The value of each source on one example. A number is a single cell, and a word has a cell for each letter.
using Observation = std::vector<std::vector<Cell>>;

/// What a formula is a function of.
enum class View {
  position,
  part,       ///< One part of a sum, whose Grundy value the formula gives.
  variables,  ///< The variables of `start` that the program's claim takes.
};

struct SourceSet {
  View view = View::position;
  /// It has the parameters of the claim.
  Draft draft;
  /// For `View::part`, this is the loop over the parts, as in `for stones in parts`.
  std::string loop_over_parts;
  std::vector<Source> all;
  /// The numbers in the rules that may be thresholds or moduli.
  std::set<Int> constants;

  /// A whole claim with these statements, which takes all the parameters.
  [[nodiscard]] std::string claim_with(std::string_view body) const;
  /// The same, without the variables of `start` that the statements do not use.
  [[nodiscard]] std::string shortest_claim_with(std::string_view body) const;
};

/// Draws on the types of the values and on what the moves and `result` use, never on a claim or a docstring. `letters`
/// are those that occur in the inputs' strings.
SourceSet sources_of(const lang::Program& program, std::string_view letters, View view);

}  // namespace whowins::commands::discover
