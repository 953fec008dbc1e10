#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "game/feed.hpp"

namespace whowins::inputs {

/// The numbers at which a solution is most likely to go wrong: the constants of the rule file, the limits of a read and
/// the powers of two, with their multiples and their neighbours.
class Marks {
 public:
  explicit Marks(std::span<const Int> constants);

  /// Draws one of those that lie within the bounds, or else one of the bounds.
  Int draw(game::Bounds bounds, Rng& rng) const;

 private:
  Wide draw_exact(game::Bounds bounds, Rng& rng) const;
  Wide constant_up_to(UInt limit, Rng& rng) const;

  std::vector<UInt> constants_;  // by magnitude, in ascending order
};

}  // namespace whowins::inputs
