#pragma once

#include <span>
#include <string>

#include <whowins/game.hpp>

namespace whowins::render {

/// Gives styled text with a line for each game: its name and its summary.
std::string game_list_text(std::span<const Game> games);

/// Gives styled text with a game's name, rules and input format.
std::string game_text(const Game& game);

/// Gives one line of JSON with the same, and with the rule file.
std::string game_json(const Game& game);

}  // namespace whowins::render
