// Finds the cheapest formula that is right on a set of examples.
#pragma once

#include <map>

#include "commands/discover/terms.hpp"

namespace whowins::commands::discover {

/// What a formula must give on each row.
struct Target {
  using Names = std::map<std::int32_t, std::string, std::greater<>>;

  Column values{};
  /// What to return for each value. Without these the values are numbers, which a term may give.
  Names names;
};

struct Formula {
  /// The statements of the claim, without the definitions that they need.
  std::string body;
  int cost = 0;
};

/// How many terms, conditions and trees a fit tries.
enum class Effort {
  quick,       ///< It takes milliseconds, and finds most formulas.
  moderate,    ///< It has ten times the terms.
  many_terms,  ///< It has as many terms as a few seconds allow.
  many_trees,  ///< It has fewer terms again, but tries far more tests at each branch.
};

/// Finds a formula that is right on every row and costs less than `limit`. `measured` has a column for each measure
/// that may be used.
std::optional<Formula> fit(const MeasureSet& measures, std::span<const std::optional<Column>> measured,
                           const Target& target, Effort effort, int limit, Meter& meter);

}  // namespace whowins::commands::discover
