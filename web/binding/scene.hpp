// What the page draws for a position, and which of its cells each move touches, so that a click can stand for a move.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <whowins/board.hpp>
#include <whowins/value.hpp>

#include "render/json.hpp"

namespace whowins::web {

/// A cell of a board or a row. In heaps, the row is the heap and the column counts its stones from the bottom.
struct Cell {
  std::size_t part = 0;
  std::size_t row = 0;
  std::size_t column = 0;

  auto operator<=>(const Cell& other) const = default;
};

/// One value of a position, or the board that stands for several.
struct Part {
  enum class Kind { board, row, heaps, text };

  Kind kind = Kind::text;
  std::string name;
  /// These are the cells of a board or a row. Text is one cell.
  std::vector<std::vector<std::string>> rows;
  std::vector<std::int64_t> heaps;
  bool has_indices = false;
};

struct Scene {
  /// There is none after a move that ends the game at once.
  std::vector<Part> parts;

  [[nodiscard]] render::Json json() const;
  /// Gives the cells of this scene that are changed or gone in the next.
  [[nodiscard]] std::vector<Cell> cells_changed_in(const Scene& next) const;
  /// Gives the cell of its board with this index, or with this row and column, if it has one.
  [[nodiscard]] std::optional<Cell> cell_named_by(const std::vector<std::int64_t>& numbers) const;
};

/// Makes the part for one value of a position. What is too large to draw becomes text.
Part part_of(const Value& value, std::string name, bool is_heaps);

/// Gives the sizes in a value that could be heaps: a number that is not negative, or a list of such.
std::optional<std::vector<std::int64_t>> heap_sizes(const Value& value);

}  // namespace whowins::web
