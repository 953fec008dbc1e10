#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "solve/search/search.hpp"

namespace whowins::search {

/// Guesses which move will end the search of a position, and learns from what came of each. A move ranks by the points
/// that it gains, by its *history*, which is how often moves with its signature have cut off, and in some games by how
/// few replies it leaves.
class MoveOrder {
 public:
  /// What is known of the position in which moves are made.
  struct Situation {
    game::Player mover;
    std::size_t depth;
  };

  MoveOrder(game::Rules& rules, Style style);

  /// If this is false, moves keep their listed order and need no signatures.
  [[nodiscard]] bool ranks_moves() const { return ranks_moves_; }
  /// Moves that are ranked must all be on the stack at once. That would take too much memory in a long game.
  [[nodiscard]] bool ranks_moves_at(std::size_t depth) const { return ranks_moves_ && depth <= kDeepestRanked; }
  /// The moves must be part of `list`, and must not end the game.
  void sort(std::span<game::Move> moves, const game::MoveList& list, const Situation& situation);
  /// Notes whether a move has ended the search of its position, and how many positions were expanded to tell.
  void learn(const game::Move& move, const Situation& situation, bool cut_off, UInt positions);

  /// The *killer* of a depth is the path of the move that last won at once there. It is empty if there is none.
  std::vector<UInt>& killer(std::size_t depth) { return killers_[depth % killers_.size()]; }
  void learn_killer(std::size_t depth, const std::vector<UInt>& path) {
    if (ranks_moves_) killer(depth) = path;
  }

 private:
  // A board game that can be solved has fewer moves than this.
  static constexpr std::size_t kDeepestRanked = 256;

  // A move that has no history counts as having cut off in one of two tries.
  struct History {
    std::uint32_t cut_offs = 1;
    std::uint32_t tries = 2;
  };
  // The searches of the moves at one depth.
  struct Effort {
    UInt positions = 0;
    UInt moves = 0;
  };

  History& history_of(const game::Move& move, game::Player mover);
  Int rank_of(const game::Move& move, game::Player mover);
  [[nodiscard]] bool replies_pay(std::size_t moves, const Situation& situation) const;

  game::Rules& rules_;
  bool is_symmetric_;
  bool ranks_moves_;
  bool uses_replies_;
  std::vector<History> histories_;             // by signature; moves that collide share one, which does little harm
  std::array<std::vector<UInt>, 16> killers_;  // Depths that are this far apart are seldom searched in turn.
  std::vector<Effort> efforts_;
  std::vector<std::pair<Int, game::Move>> ranked_;
};

}  // namespace whowins::search
