#pragma once

#include "analysis/inputs.hpp"
#include "base/random.hpp"

namespace whowins::analysis {

/// How far sizes, and numbers, may lie from the simplest that is allowed.
struct Scale {
  Word length = 0;
  Word magnitude = 0;
};

/// Draws one input. Uniform values rarely repeat, touch a limit or form a run, and mistakes hide there. So it first
/// draws a style, and keeps to that.
class RandomChooser final : public Chooser {
 public:
  /// If `fills`, sizes are as large as the scale allows, or nearly.
  RandomChooser(Rng& rng, Scale scale, bool fills);

  Int pick(const Draw& draw) override;
  [[nodiscard]] bool wants_simple_graph() const override { return simple_graph_; }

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
  bool simple_graph_;
  std::size_t few_;
  Word run_length_;
  Word tree_reach_;
  std::vector<Int> numbers_;
  std::vector<Int> letters_;
  Int last_letter_ = -1;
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

/// Whether the track holds the items of something whose length is read.
bool holds_items(const Track& track);

}  // namespace whowins::analysis
