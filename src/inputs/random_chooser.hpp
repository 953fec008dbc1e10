#pragma once

#include "base/random.hpp"
#include "inputs/inputs.hpp"

namespace whowins::inputs {

/// How far sizes, and numbers, may lie from the simplest that is allowed.
struct Scale {
  UInt length = 0;
  UInt magnitude = 0;
};

/// Draws one input. Uniform values rarely repeat, touch a limit or form a run, and mistakes hide there. So it first
/// draws a style, and keeps to that.
class RandomChooser final : public Chooser {
 public:
  /// If `fills`, sizes are as large as the scale allows, or nearly.
  RandomChooser(Rng& rng, Scale scale, bool fills);

  Int pick(const Draw& draw) override;
  [[nodiscard]] GraphShape graph_shape() const override { return graph_shape_; }

 private:
  enum class Style { uniform, any_size, few_values, close_together, boundaries, runs, count };

  Int size(const Draw& draw);
  Int number(const Draw& draw, game::Bounds bounds);
  Int boundary(game::Bounds bounds);
  Int letter(const Draw& draw);
  Int parent(const Draw& draw);

  Rng& rng_;
  Scale scale_;
  bool fills_;
  Style style_;
  GraphShape graph_shape_;
  bool relates_sizes_;
  std::size_t few_;
  UInt run_length_;
  UInt tree_reach_;
  std::vector<Int> numbers_;
  std::vector<Int> letters_;
  Int last_letter_ = -1;
  std::optional<Int> first_size_;
};

/// Follows a tape as far as its values are allowed, and takes the simplest value past its end.
class ReplayChooser final : public Chooser {
 public:
  explicit ReplayChooser(const Tape& tape) : tape_(tape), used_(tape.size()) {}

  Int pick(const Draw& draw) override;

 private:
  const Tape& tape_;
  std::vector<std::size_t> used_;
};

/// A tape with a value or two changed, or an element added or dropped.
Tape mutated(Tape tape, Rng& rng);

/// How many values the track holds for each item that the track `sizes` counts. 0 if it does not hold those items.
UInt values_per_item(const Track& track, const Track& sizes);

}  // namespace whowins::inputs
