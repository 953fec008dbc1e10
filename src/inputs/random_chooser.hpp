#pragma once

#include <optional>
#include <vector>

#include "base/random.hpp"
#include "inputs/chooser.hpp"

namespace whowins::inputs {

/// Whether sizes lie anywhere within the scale of the simplest, or are the scale itself or one less.
enum class Sizes { any, largest };

/// Draws the next item of a list that runs from `last` towards `end`, with room for the items after it.
Int next_in_order(const Draw& draw, Int last, Int end, Rng& rng);

/// Draws one random input. Uniform values rarely repeat, touch a limit or form a run, and that is where mistakes hide.
/// So the chooser first draws a style, and keeps to it for the whole input.
///
/// The odds in here are not tuned. They only have to make each kind of input common enough to turn up within seconds.
class RandomChooser final : public Chooser {
 public:
  RandomChooser(Rng& rng, Scale scale, Sizes sizes = Sizes::any);

  Int pick(const Draw& draw) override;
  [[nodiscard]] GraphShape graph_shape() const override { return graph_shape_; }

 private:
  enum class Style {
    uniform,         // Every value is as likely.
    any_size,        // Every number of bits is as likely, and no letter comes twice running.
    few_values,      // A few values are drawn, and then repeated.
    close_together,  // All values lie beside the first.
    boundaries,      // Values lie at the limits, or beside powers, squares and smooth numbers.
    runs,            // Each value is repeated for a while.
    ascending,       // Each list is sorted, as some rules demand.
    descending,
  };
  enum class TreeShape { path, deep, bushy, any };

  static Style draw_style(Rng& rng);
  static TreeShape draw_tree_shape(Rng& rng);

  Int size(const Draw& draw);
  Int number(const Draw& draw);
  Int boundary(game::Bounds bounds);
  Int letter(const Draw& draw);
  Int one_of_few_letters(game::Bounds bounds);
  Int parent(game::Bounds bounds);
  Int uniform(game::Bounds bounds) { return rng_.between(bounds.lo, bounds.hi); }

  Rng& rng_;
  Scale scale_;
  Sizes sizes_;

  // These are drawn once for the input, in this order.
  Style style_;
  GraphShape graph_shape_;
  bool relates_sizes_;
  std::size_t few_;  // how many values count as a few
  UInt run_length_;  // the mean length of a run
  TreeShape tree_shape_;

  // These are the earlier values that a style repeats.
  std::vector<Int> numbers_;
  std::vector<Int> letters_;
  std::optional<Int> last_letter_;
  std::optional<Int> first_size_;
};

}  // namespace whowins::inputs
