#pragma once

#include <algorithm>

#include "game/strategy.hpp"
#include "solve/formulas/core_game.hpp"

namespace whowins::formulas {

/// What the strategies of the core games share: a position is a row of numbers.
class CoreStrategy : public game::Strategy {
 public:
  CoreStrategy(const Row& read, game::Traits traits)
      : first_(position_of(read, game::kAlice)), traits_(std::move(traits)) {}

  [[nodiscard]] const game::Position& first() const override { return first_; }
  [[nodiscard]] const game::Traits& traits() const override { return traits_; }
  std::string answer() override { return std::string(to_string(winner_of(value(first_)))); }

 protected:
  static game::Position position_of(std::span<const Int> row, game::Player mover) {
    return {{reinterpret_cast<const char*>(row.data()), row.size_bytes()}, mover};
  }
  static Row row_of(game::Bytes bytes) {
    Row row(bytes.size() / sizeof(Int));
    bytes.copy(reinterpret_cast<char*>(row.data()), bytes.size());
    return row;
  }
  /// This is the key in a game where the order of the row does not matter.
  static std::string sorted_key(game::PositionView position) {
    Row row = row_of(position.bytes);
    std::ranges::sort(row);
    return position_of(row, position.mover).bytes;
  }

 private:
  game::Position first_;
  game::Traits traits_;
};

}  // namespace whowins::formulas
