// Finds one term for a column of numbers, by working back from the numbers.
#pragma once

#include "commands/discover/terms.hpp"

namespace whowins::commands::discover {

/// How far the search for a term goes. It takes the cheapest terms first.
struct Reach {
  /// The terms that may be summands.
  std::size_t terms = 0;
  /// The ranks of the cheaper two of three summands have at most this product.
  std::size_t rank_product = 0;
  /// The pairs on which the other operations are tried.
  std::size_t pairs = 0;
};

/// Adds a term that equals `wanted` on these rows and costs less than `limit`, if it finds one. That is a sum of small
/// multiples of up to three terms, perhaps divided by a small number or multiplied by a term, or else any operation on
/// two terms, or a `periodic_term`.
std::optional<TermId> solve_for(const Column& wanted, const Rows& rows, Terms& terms, Reach reach, int limit,
                                Meter& meter);

}  // namespace whowins::commands::discover
