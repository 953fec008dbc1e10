#pragma once

#include <cstddef>

#include <whowins/explain.hpp>

#include "game/strategy.hpp"

namespace whowins::commands {

/// Explains the case of a strategy, and lists up to `most_moves` first moves. If the strategy has a known answer to
/// fall back on, a case that takes it more than about a second, or reaches a limit, gets that answer alone.
Explanation explain_case(game::Strategy& strategy, Meter& meter, std::size_t most_moves = kUsualFirstMoves);

/// Explains a position that play has reached with Alice `lead` points ahead.
Explanation explain_later(game::Strategy& strategy, Meter& meter, const game::Position& position, Wide lead,
                          std::size_t most_moves);

}  // namespace whowins::commands
