#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "game/rules.hpp"

namespace whowins::game {

/// A move as people see it.
struct Turn {
  std::string label;
  Int points = 0;                // the mover's gain
  Int payoff = 0;                // Alice's, if the move ends the game
  std::optional<Position> next;  // empty if it does
};

/// Perfect play in one case, by search or by a formula. It is all that `explain` and `play` know of a game.
class Strategy {
 public:
  Strategy() = default;
  Strategy(const Strategy&) = delete;
  Strategy& operator=(const Strategy&) = delete;
  virtual ~Strategy() = default;

  [[nodiscard]] virtual const Position& first() const = 0;
  /// This is false if the first position was too large to build. Only the known answer can then be asked for.
  [[nodiscard]] virtual bool has_position() const { return true; }
  [[nodiscard]] virtual const Traits& traits() const = 0;
  /// What `solve` prints for the case.
  virtual std::string answer() = 0;
  /// Why a position has its value, in words.
  virtual std::string reason(PositionView position) = 0;
  /// Whether this strategy searches, and has a claim to fall back on for a case that is too hard.
  [[nodiscard]] virtual bool has_known_answer() const { return false; }
  /// The answer of that claim.
  virtual std::optional<Answer> known_answer() { return std::nullopt; }

  /// Alice's points from here on minus Bob's, plus the payoff.
  virtual Int value(PositionView position) = 0;
  /// A move that keeps the value, and brings a winner closer to the end. It is empty if there is no move.
  virtual std::optional<Turn> best_move(PositionView position) = 0;
  /// Up to `most` further moves, after skipping `skipped`.
  virtual std::vector<Turn> moves(PositionView position, MoveCursor& cursor, std::size_t most, UInt skipped) = 0;

  /// A tuple with a value for each of the parameters in `traits`.
  virtual Value show(Bytes position) = 0;
  /// With `has_drawing`: what the function that the rules gave to `show_as` returns.
  virtual Value draw(Bytes position) { return show(position); }
  /// Keys are equal for positions that count as the same, and so as a repeat.
  virtual std::string key(PositionView position) { return std::string(position.bytes); }

  /// Alice's lead at the end of best play from here, given her lead so far. Endless play makes all points void.
  virtual Wide final_lead(Wide so_far, PositionView position) { return so_far + value(position); }

  /// The same for the position before a move, given that the move is made.
  Wide final_lead_after(Wide so_far, Player mover, const Turn& turn) {
    so_far += Wide{mover} * turn.points;
    return turn.next ? final_lead(so_far, *turn.next) : so_far + turn.payoff;
  }
};

/// The cases of an input, all read. It refers to the budget that it was read with.
class CaseList {
 public:
  virtual ~CaseList() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  /// Makes the strategy of a case. Only the one that was made last may be used, and only while this list lives.
  virtual std::unique_ptr<Strategy> strategy(std::size_t index) = 0;
  /// The strategies count their steps on this meter.
  virtual Meter& meter() = 0;
  /// Adds how far the work on a case got to an error of the kind `limit`.
  [[nodiscard]] virtual Error with_progress(const Error& error, std::size_t /*index*/) const { return error; }
};

/// Takes each case of an input in turn.
using CaseVisitor = std::function<void(Strategy&, Meter&, std::uint64_t number, std::uint64_t cases)>;

/// Words the reason for the winner of a sum. `describe(k)` gives part k as text, and its Grundy value.
std::string grundy_reason(std::size_t parts, const std::function<std::pair<std::string, Int>(std::size_t)>& describe,
                          Int total, Player mover);

inline std::string_view name_of(Player player) { return to_string(winner_of(player)); }

}  // namespace whowins::game
