// The yes-or-no tests that a formula branches on.
#pragma once

#include "commands/discover/terms.hpp"

namespace whowins::commands::discover {

/// A test on one term or two, with the rows on which it holds.
struct Condition {
  enum class Kind : std::uint8_t {
    equals,     ///< The term equals `number`.
    exceeds,    ///< The term is above `number`.
    remainder,  ///< The term leaves `number` when it is divided by `modulus`.
    prime,
    power_of_two,  ///< This also holds for 0.
    square,
    same,     ///< The term equals `other_term`.
    greater,  ///< The term is above `other_term`.
  };

  Rows rows;
  int cost = 0;
  Kind kind = Kind::equals;
  std::uint32_t term = 0;
  std::uint32_t other_term = 0;
  std::int32_t number = 0;
  std::int32_t modulus = 0;
};

/// Lists tests on each term, and on up to `most_pairs` pairs of terms, the cheapest first. Of those that split the rows
/// alike, only the cheapest is there.
std::pmr::vector<Condition> conditions_on(const Terms& terms, const MeasureSet& measures, std::size_t most_pairs,
                                          Meter& meter);

/// Finds the cheapest comparison of two terms that holds exactly on these rows, or exactly on the others.
std::optional<Condition> comparison_for(const Rows& rows, const Terms& terms, std::size_t most_pairs);

/// The condition, or its opposite, in the rule language.
std::string condition_text(const Condition& condition, bool negated, const Terms& terms);

}  // namespace whowins::commands::discover
