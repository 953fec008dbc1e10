#pragma once

#include <optional>
#include <vector>

#include "inputs/random_chooser.hpp"

namespace whowins::inputs {

/// How the numbers, letters and parents of an input are chosen. With `highest` a tree is a path, and with `lowest` a
/// star. `ends` takes either bound at random, and `varied` any style of the `RandomChooser`.
enum class Filling { uniform, highest, lowest, ends, ascending, descending, varied };

/// Like a `Scale`, with a length for each size of an input, in the order in which they are first read. The last one
/// also stands for any further sizes.
struct Dimensions {
  std::vector<UInt> lengths;
  UInt magnitude = 0;
};

/// Makes every size as large as the dimensions and the rules allow. The dimensions count from 0.
class ExtremeChooser final : public Chooser {
 public:
  ExtremeChooser(Rng& rng, Dimensions dimensions, Filling filling);

  Int pick(const Draw& draw) override;
  [[nodiscard]] GraphShape graph_shape() const override {
    return varied_ ? varied_->graph_shape() : GraphShape::simple;
  }

 private:
  Int size(const Draw& draw);
  Int fill(const Draw& draw, game::Bounds bounds);

  Rng& rng_;
  Dimensions dimensions_;
  Filling filling_;
  std::optional<RandomChooser> varied_;
  std::vector<std::uint32_t> size_fields_;
  Int last_ = 0;  // of the items of the current list
};

}  // namespace whowins::inputs
