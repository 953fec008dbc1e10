#pragma once

#include <optional>

#include <whowins/board.hpp>

#include "game/strategy.hpp"

namespace whowins::commands {

/// Shows the positions of one case as boards.
class BoardMaker {
 public:
  BoardMaker(game::Strategy& strategy, Meter& meter) : strategy_(strategy), meter_(meter) {}

  /// `values` is the same position as the strategy shows it. The result is empty if it is no board, or too large a one.
  std::optional<Board> board_of(game::Bytes position, const Value& values);

 private:
  std::optional<Board> drawing_of(game::Bytes position, const Value& values);
  bool empty_truth(std::size_t parameter);

  game::Strategy& strategy_;
  Meter& meter_;
  std::optional<Value> first_;
};

}  // namespace whowins::commands
