#pragma once

#include <optional>
#include <vector>

#include "base/random.hpp"
#include "inputs/chooser.hpp"

namespace whowins::inputs {

/// How the numbers, letters and parents of an input are chosen. With `highest` a tree is a path, and with `lowest` a
/// star. `ends` takes either bound at random.
enum class Filling { uniform, highest, lowest, ends, ascending, descending };

/// Makes every size as large as the scale and the rules allow. The scale counts from 0.
class ExtremeChooser final : public Chooser {
 public:
  /// If `only_size` is set, that one of the input's sizes is large, counted from 0, and the others are least. This
  /// makes a grid of one row or one column.
  ExtremeChooser(Rng& rng, Scale scale, Filling filling, std::optional<std::size_t> only_size = std::nullopt)
      : rng_(rng), scale_(scale), filling_(filling), only_size_(only_size) {}

  Int pick(const Draw& draw) override;
  [[nodiscard]] GraphShape graph_shape() const override { return GraphShape::simple; }

 private:
  Int size(const Draw& draw);
  Int fill(const Draw& draw, game::Bounds bounds);

  Rng& rng_;
  Scale scale_;
  Filling filling_;
  std::optional<std::size_t> only_size_;
  std::vector<std::uint32_t> size_fields_;  // in the order in which they were first read
};

}  // namespace whowins::inputs
