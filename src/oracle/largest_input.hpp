#pragma once

#include <functional>
#include <optional>

#include "inputs/inputs.hpp"

namespace whowins::oracle {

/// Tries to make a valid input of this scale.
using MakeAtScale = std::function<std::optional<inputs::MadeInput>(inputs::Scale)>;

struct LargestInput {
  inputs::Scale scale;
  inputs::MadeInput input;
};

/// Finds the largest scale at which an input is valid. The bounds of the reads do not say, because a `limit_sum` or a
/// `require` may be far tighter. `likely_length` is tried early.
std::optional<LargestInput> largest_input(const MakeAtScale& make, UInt likely_length, Meter& meter);

}  // namespace whowins::oracle
