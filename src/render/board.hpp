// Positions as styled text, with a board drawn as a board.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <whowins/board.hpp>
#include <whowins/value.hpp>
#include <whowins/winner.hpp>

namespace whowins::render {

/// Says whether there is a board that takes several lines, and that a terminal has room for.
bool stands_alone(const std::optional<Board>& board);

/// Returns "Position: ..." with the middle of long lists left out, and then any board.
std::string position_text(const Value& position, const std::optional<Board>& board,
                          std::span<const std::string> parameters);

/// Gives a position in about half a line. It leaves out a board that needs more, and so may be empty.
std::string short_position(const Value& position, const std::optional<Board>& board,
                           std::span<const std::string> parameters);

/// Says where a move leads: to such a position, or straight to the end of the game with `winner`.
std::string destination_text(const std::optional<Value>& position, const std::optional<Board>& board,
                             std::span<const std::string> parameters, std::optional<Winner> winner,
                             bool is_drawn_elsewhere = false);

struct CaptionedBoard {
  std::string caption;
  const Board* board;
};

/// Draws boards side by side, as many as fit on the page, and then further ones below.
std::string boards_in_a_row(std::span<const CaptionedBoard> boards);

}  // namespace whowins::render
