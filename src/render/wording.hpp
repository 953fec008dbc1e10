// How players, outcomes and moves are put into words, so that every command says them alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <whowins/error.hpp>
#include <whowins/winner.hpp>

namespace whowins::render {

/// Returns "Alice" or "Bob" in that player's colour.
std::string player_name(Winner player);

/// Returns "Alice wins", "Bob wins by 3", "draw" or "unknown".
std::string outcome_text(std::optional<Winner> winner, std::optional<std::int64_t> lead = std::nullopt);

/// Returns "+2", or nothing for no points.
std::string points_text(std::int64_t points);

/// Puts an answer on one line, and cuts it short if it is long.
std::string answer_text(std::string_view answer);

/// Returns "1.5 s".
std::string seconds_text(double seconds);

/// Returns a sentence that counts the inputs on which the rules overflowed, and gives the place of the first.
std::string overflows_text(std::uint64_t count, const Location& first);

}  // namespace whowins::render
