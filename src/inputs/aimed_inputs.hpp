#pragma once

#include <optional>

#include "inputs/inputs.hpp"
#include "inputs/marks.hpp"

namespace whowins::inputs {

/// An endless, seeded run of inputs that random ones would all but never meet. The first few are corners, whose numbers
/// are all at their limits. The others have `Marks` as their values, their lengths or their sums.
class AimedInputs {
 public:
  AimedInputs(const game::Traits& traits, UInt seed) : marks_(traits.constants), rng_(seed) {}

  /// Makes one attempt at an input of up to this many values.
  std::optional<MadeInput> next(InputMaker& maker, UInt most_values);
  [[nodiscard]] bool has_corners_left() const;

 private:
  Marks marks_;
  Rng rng_;
  std::size_t corners_ = 0;  // how many have been made
};

}  // namespace whowins::inputs
