#pragma once

#include "commands/check/check.hpp"

namespace whowins::api {

/// Checks the answerer or, if there is none, the game's claim.
CheckReport check(const Game& game, const analysis::Answerer* answerer, const Options& options);

}  // namespace whowins::api
