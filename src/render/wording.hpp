// How outcomes and moves are put into words.
#pragma once

#include <optional>
#include <string>

#include <whowins/winner.hpp>

#include "base/text.hpp"
#include "terminal.hpp"

namespace whowins::cli {

inline std::string player_name(Winner player) { return coloured(player, to_string(player)); }

/// "Alice wins", "Bob wins by 3", "draw" or "unknown".
inline std::string outcome_text(std::optional<Winner> winner, std::optional<Int> lead = std::nullopt) {
  if (!winner || winner == Winner::draw) return coloured(winner, winner ? "draw" : "unknown");
  return coloured(winner, concat(to_string(*winner), " wins", lead ? concat(" by ", grouped(magnitude(*lead))) : ""));
}

/// What stands in place of the position after a move that ends the game at once.
inline std::string ending_text(std::optional<Winner> winner) { return "the end: " + outcome_text(winner); }

/// "+2", or nothing for no points.
inline std::string points_text(Int points) { return points == 0 ? "" : concat(points > 0 ? "+" : "", points); }

/// An answer on one line, cut short if it is long.
inline std::string answer_text(std::string_view answer) {
  constexpr std::size_t kLongest = 40;
  const std::string line = on_one_line(answer);
  return line.size() <= kLongest ? line : in_quotes(line);
}

}  // namespace whowins::cli
