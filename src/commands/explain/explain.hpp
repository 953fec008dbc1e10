#pragma once

#include <whowins/explain.hpp>

#include "game/strategy.hpp"

namespace whowins::commands {

/// Explains the case of a strategy. If that has a known answer to fall back on, a case that takes it more than about a
/// second, or reaches a limit, gets that answer alone.
Explanation explain_case(game::Strategy& strategy, Meter& meter);

}  // namespace whowins::commands
