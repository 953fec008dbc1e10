// Finds the places where the answer changes. A rounding error shows only right beside those.
#pragma once

#include <optional>

#include "oracle/sample.hpp"

namespace whowins::oracle {

/// Two inputs that are close together and have different answers.
struct Boundary {
  Sample one_side;
  Sample other_side;
};

/// Moves one number of the sample until the answer changes, and bisects until the two differ by 1.
std::optional<Boundary> bisect_to_a_boundary(Sample from, const Trial& trial, Rng& rng);

/// Adds the numbers of the two sides, puts the sum in the place of the side with its answer, and repeats that up to the
/// limits. Where the answer turns on a ratio, this gives the fractions that come closest to it.
Boundary narrow_by_sums(Boundary sides, const Trial& trial);

}  // namespace whowins::oracle
