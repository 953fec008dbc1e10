#include "commands/explain/board_maker.hpp"

#include <algorithm>
#include <string_view>

#include "base/text.hpp"
#include "game/value.hpp"

namespace whowins::commands {
namespace {

// No screen has room for a larger board.
constexpr std::size_t kMostCellsOfABoard = 10'000;
// That many cells take far fewer steps to draw, so a drawing that needs more is one of a huge position.
constexpr UInt kStepsForADrawing = 2'000'000;

using Cells = std::vector<std::string>;

// A row is a string or a sequence, and any other value is a row of one cell.
template <class TextOf>
Cells cells_of(const Value& row, const TextOf& text_of) {
  if (row.kind == Value::Kind::text) return characters_of(row.text);
  if (!game::has_items(row)) return {text_of(row)};

  Cells cells(row.items.size());
  std::ranges::transform(row.items, cells.begin(), text_of);
  return cells;
}

std::string plain_text(const Value& cell) { return cell.kind == Value::Kind::text ? cell.text : game::repr(cell); }

bool is_row(const Value& value) { return value.kind == Value::Kind::text || game::has_items(value); }

std::vector<Cells> rows_of_drawing(const Value& drawing) {
  std::vector<Cells> rows;
  if (drawing.kind == Value::Kind::text) {
    std::string_view lines = drawing.text;
    if (lines.ends_with('\n')) lines.remove_suffix(1);
    for (const std::string_view line : split(lines, '\n')) rows.push_back(characters_of(line));
  } else if (std::ranges::any_of(drawing.items, is_row)) {
    for (const Value& row : drawing.items) rows.push_back(cells_of(row, plain_text));
  } else {
    rows.push_back(cells_of(drawing, plain_text));
  }
  return rows;
}

bool is_list_or_tuple(const Value& value) {
  return value.kind == Value::Kind::list || value.kind == Value::Kind::tuple;
}

// Gives 0 for what cannot be a row of a grid. A pair is far more often an edge or a point.
std::size_t width_as_row(const Value& row) {
  if (row.kind == Value::Kind::text) return row.text.size();
  const bool is_pair = row.kind == Value::Kind::tuple && row.items.size() == 2;
  if (!is_list_or_tuple(row) || is_pair || std::ranges::any_of(row.items, game::has_items)) return 0;
  return row.items.size();
}

// A list of single characters is one row rather than a column, and reads well enough as it is.
bool is_grid(const Value& value) {
  if (!is_list_or_tuple(value) || value.items.empty() || game::weight(value) > kMostCellsOfABoard) return false;

  const Value& top = value.items.front();
  const std::size_t width = width_as_row(top);
  return width >= (top.kind == Value::Kind::text ? 2U : 1U) &&
         std::ranges::all_of(value.items, [&](const Value& row) { return width_as_row(row) == width; });
}

}  // namespace

std::optional<Board> BoardMaker::board_of(game::Bytes position, const Value& values) {
  if (strategy_.traits().has_drawing) return drawing_of(position, values);

  const auto grid = std::ranges::find_if(values.items, is_grid);
  if (grid == values.items.end()) return std::nullopt;
  const auto parameter = static_cast<std::size_t>(grid - values.items.begin());

  const Value empty_cell{.kind = Value::Kind::truth, .number = empty_truth(parameter) ? 1 : 0};
  const auto text_of = [&](const Value& cell) -> std::string {
    if (cell.kind == Value::Kind::truth) return cell == empty_cell ? "." : "#";
    return cell.kind == Value::Kind::none || cell == Value() ? "." : plain_text(cell);
  };

  Board board{.parameter = parameter, .is_grid = true};
  for (const Value& row : grid->items) board.rows.push_back(cells_of(row, text_of));
  return board;
}

std::optional<Board> BoardMaker::drawing_of(game::Bytes position, const Value& values) {
  const std::optional<Value> drawing =
      unless_limited(meter_, kStepsForADrawing, [&] { return strategy_.draw(position); });
  if (!drawing || game::weight(*drawing) > kMostCellsOfABoard) return std::nullopt;

  Board board{.rows = rows_of_drawing(*drawing)};
  if (values.items.size() == 1) board.parameter = 0;
  return board;
}

// Rules say `free` as often as `taken`, but either way most cells are empty at the start.
bool BoardMaker::empty_truth(std::size_t parameter) {
  if (!first_) first_ = strategy_.show(strategy_.first().bytes);

  Int true_less_false = 0;
  for (const Value& row : first_->items[parameter].items) {
    for (const Value& cell : row.items) true_less_false += cell.number != 0 ? 1 : -1;
  }
  return true_less_false > 0;
}

}  // namespace whowins::commands
