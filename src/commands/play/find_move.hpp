// Finding the move that a person means, in a position that may have far more moves than can be listed.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "game/strategy.hpp"

namespace whowins::commands {

/// Each search throws `OutOfSteps` where it gives up.
class MoveFinder {
 public:
  MoveFinder(game::Strategy& strategy, Meter& meter, game::PositionView position)
      : strategy_(strategy), meter_(meter), position_(position) {}

  std::optional<game::Turn> at(UInt index);

  /// These try the `best` move first, because a hint may have named it however far down it is.
  std::optional<game::Turn> with_label(std::string_view label, const game::Turn& best);
  std::optional<game::Turn> with_values(std::span<const Int> values, const game::Turn& best);

 private:
  /// A near fit, such as one in other letter case, counts only if no label fits exactly.
  enum class Fit { none, near, exact };
  using LabelTest = std::function<Fit(std::string_view label)>;

  std::optional<game::Turn> find(const LabelTest& fit_of, std::vector<Int> numbers, const game::Turn& best,
                                 bool may_be_far_down);

  game::Strategy& strategy_;
  Meter& meter_;
  game::PositionView position_;
};

}  // namespace whowins::commands
