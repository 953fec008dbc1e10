#pragma once

#include <whowins/explain.hpp>

#include "game/strategy.hpp"

namespace whowins::analysis {

/// If `has_fallback`, a case that takes the strategy more than about a second, or reaches a limit, gets its known
/// answer alone.
Explanation explain(game::Strategy& strategy, Meter& meter, bool has_fallback);

}  // namespace whowins::analysis
