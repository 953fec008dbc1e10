#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace whowins {

/// A position as rows of cells: as the rules' `show_as` draws it, or else a grid that is one of its values. More
/// members may be added at the end.
struct Board {
  /// The text of each cell, which is "." for an empty cell of a grid. The rows of a drawing may differ in length.
  std::vector<std::vector<std::string>> rows;
  /// The index of the position's value that the board stands for. A drawing of several values has none.
  std::optional<std::size_t> parameter;
  /// A cell of a grid has the row and the column that index it in the rules.
  bool is_grid = false;

  bool operator==(const Board& other) const = default;
};

}  // namespace whowins
