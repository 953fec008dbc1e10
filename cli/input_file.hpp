#pragma once

#include <string>

#include <whowins/game.hpp>
#include <whowins/input.hpp>

namespace whowins::cli {

/// Opens the FILE argument, where "-" is standard input. If that is a terminal, it says what to type.
Input open_input(const std::string& file, const Game& game);

}  // namespace whowins::cli
