// Runs `answer` backwards: says which values of the game a printed answer can stand for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inputs/inputs.hpp"

namespace whowins::oracle {

/// The least and the greatest of some values of Alice's.
struct ValueRange {
  static constexpr Wide kUnbounded = Wide{1} << 100;

  Wide lo = -kUnbounded;
  Wide hi = kUnbounded;

  /// The least that the value is worth to this player.
  [[nodiscard]] Wide least_for(game::Player player) const { return player == game::kAlice ? lo : -hi; }
};

/// What a claim's answer for an input says of its value. The case must be entered, and have a position.
class ClaimedValue {
 public:
  ClaimedValue(game::Rules& rules, Meter& meter, const inputs::MadeInput& input, const game::Answer& claimed)
      : rules_(rules), meter_(meter), input_(input), claimed_(claimed) {}

  /// It is unbounded if the answer says nothing that is understood. It assumes that the answer moves one way as the
  /// value grows, as a score does and a distance does not.
  ValueRange range();
  /// Tests that assumption, which takes far longer than `range`.
  bool is_sure_of(ValueRange range);

 private:
  std::optional<game::Answer> answer_for(Wide value);
  bool fits(Wide value);
  ValueRange among_wins_and_losses();
  std::optional<Wide> any_that_fits();
  Wide last_that_fits(Wide from, int direction);

  game::Rules& rules_;
  Meter& meter_;
  const inputs::MadeInput& input_;
  const game::Answer& claimed_;
};

}  // namespace whowins::oracle
