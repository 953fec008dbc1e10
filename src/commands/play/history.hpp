#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "game/strategy.hpp"

namespace whowins::commands {

/// How a match stands between two moves.
struct Standing {
  /// There is no position after a move that ends the game at once. `payoff` is then Alice's.
  std::optional<game::Position> position;
  Int payoff = 0;
  Wide alice_points = 0;
  Wide bob_points = 0;

  [[nodiscard]] Wide lead_so_far() const { return alice_points - bob_points; }
};

/// The standings that a match has gone through, from its first to its current one.
class MatchHistory {
 public:
  explicit MatchHistory(game::Strategy& strategy);

  /// A standing's address identifies it, for as long as someone shares it.
  [[nodiscard]] const std::shared_ptr<const Standing>& now() const { return entries_.back().standing; }
  [[nodiscard]] bool is_at_start() const { return entries_.size() == 1; }
  /// Says whether the mover has come back to a position without giving up the turn.
  [[nodiscard]] bool is_stalling() const { return entries_.back().is_repeat; }

  /// The move must be legal in the current position.
  void make(const game::Turn& turn);

  /// Takes back the last move of `player` and all after it, or just the last move if no player is given.
  bool undo(std::optional<game::Player> player);

 private:
  /// A run is a stretch of moves by one player. This holds the index at which one began, and a position's key.
  using Visit = std::pair<std::size_t, std::string>;

  struct Entry {
    std::shared_ptr<const Standing> standing;
    std::size_t run_start = 0;
    /// This is what the entry has added to `visits_`, and must take out again.
    std::optional<std::set<Visit>::const_iterator> visit;
    bool is_repeat = false;
  };

  game::Strategy& strategy_;
  std::vector<Entry> entries_;
  std::set<Visit> visits_;
};

}  // namespace whowins::commands
