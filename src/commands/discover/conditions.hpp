#pragma once

#include "commands/discover/terms.hpp"

namespace whowins::discover {

/// A test on one term or two, with the rows on which it holds.
struct Condition {
  enum class Kind : std::uint8_t { equals, exceeds, remainder, prime, power_of_two, square, same, greater };

  Rows rows;
  int cost = 0;
  Kind kind = Kind::equals;
  std::uint32_t term = 0;
  std::int32_t operand = 0;  // a number, or a second term
  std::int32_t modulus = 0;
};

/// Tests on the terms, cheapest first. Of those that split the rows alike, only the cheapest is there.
std::pmr::vector<Condition> conditions_on(const Terms& terms, const Vocabulary& vocabulary, std::size_t most_pairs,
                                          Meter& meter);

/// The cheapest comparison of two terms that holds exactly on these rows, or exactly on the others.
std::optional<Condition> comparison_for(const Rows& rows, const Terms& terms, std::size_t most_pairs);

std::string condition_text(const Condition& condition, bool negated, const Terms& terms);

}  // namespace whowins::discover
