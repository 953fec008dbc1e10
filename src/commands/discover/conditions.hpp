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
    fibonacci,  ///< This also holds for 0.
    same,       ///< The term equals `other_term`.
    greater,    ///< The term is above `other_term`.
  };

  Rows rows;
  int cost = 0;
  Kind kind = Kind::equals;
  TermId term = 0;
  TermId other_term = 0;
  Cell number = 0;
  Cell modulus = 0;
};

/// Whether the rules allow inputs beyond those that have been solved.
enum class Inputs { all_solved, go_further };

/// Lists tests on each term, and on up to `most_pairs` pairs of terms, the cheapest first. Of those that split the rows
/// alike, only the cheapest is there.
std::pmr::vector<Condition> conditions_on(const Terms& terms, std::size_t most_pairs, Inputs inputs, Meter& meter);

/// Finds a cheap test of the sum, the difference or the ratio of two terms that holds on all of one set of rows and on
/// none of the other. It reaches far more pairs of terms than can be kept as conditions. The test costs less than
/// `limit`.
std::optional<Condition> comparison_between(const Rows& some, const Rows& others, Terms& terms, std::size_t most_pairs,
                                            int limit, Meter& meter);

}  // namespace whowins::commands::discover
