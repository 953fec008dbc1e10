// Builds large inputs that chance would not give, by asking a solution for the answers of many small changes.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "oracle/sample.hpp"

namespace whowins::oracle {

/// Replays a tape and answers the input. It gives nothing if that is invalid or too hard, or the effort is spent.
using Trial = std::function<std::optional<Sample>(const inputs::Tape&)>;

/// Grows a small sample towards this scale, and keeps its answer. Each step multiplies, adds or repeats its values,
/// which nearly keeps most patterns, and then looks among the neighbours for the exact answer.
Sample climb(Sample from, inputs::Scale goal, const Trial& trial, Rng& rng);

/// Moves one number of the sample until the answer changes, and bisects. Returns the two neighbours that differ.
std::optional<std::pair<Sample, Sample>> bisect_to_a_change(Sample from, const Trial& trial, Rng& rng);

}  // namespace whowins::oracle
