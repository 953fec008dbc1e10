#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "inputs/extreme_chooser.hpp"
#include "inputs/inputs.hpp"

namespace whowins::oracle {

/// Tries to make a valid input of these dimensions.
using MakeToMeasure = std::function<std::optional<inputs::MadeInput>(const inputs::Dimensions&)>;

struct LargestInput {
  inputs::Dimensions dimensions;
  inputs::MadeInput input;
};

/// Finds the largest dimensions at which an input is valid. The bounds of the reads do not say, because a `limit_sum`
/// or a `require` may be far tighter. The `likely_lengths` are tried early.
///
/// The sizes grow together, and then each alone. If there is a `first_size`, that one grows before all others, which
/// makes a grid of one row or one column.
std::optional<LargestInput> largest_input(const MakeToMeasure& make, std::vector<UInt> likely_lengths,
                                          std::optional<std::size_t> first_size, Meter& meter);

}  // namespace whowins::oracle
