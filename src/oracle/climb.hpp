#pragma once

#include "oracle/sample.hpp"

namespace whowins::oracle {

/// Grows a small sample towards this scale, and keeps its answer, however rare that becomes. Each step multiplies, adds
/// or repeats its values, which nearly keeps most patterns, and then looks among the neighbours for the exact answer.
Sample climb(Sample from, inputs::Scale goal, const Trial& trial, Rng& rng);

}  // namespace whowins::oracle
