#include "render/board.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "game/value.hpp"
#include "render/layout.hpp"
#include "render/style.hpp"
#include "render/wording.hpp"

namespace whowins::render {
namespace {

// These widths keep a line within the page, beside whatever else stands on it.
constexpr std::size_t kPositionWidth = 56;
constexpr std::size_t kDestinationWidth = 36;
// A taller board would scroll out of sight.
constexpr std::size_t kMostRowsOfABoard = 40;

using Lines = std::vector<std::string>;

std::size_t widest_of(std::span<const std::string> texts) {
  std::size_t width = 0;
  for (const std::string& text : texts) width = std::max(width, shown_width(text));
  return width;
}

// Adds the index of each column above it, and that of each row before it.
void add_indices(Rows& rows) {
  Lines head{""};
  for (std::size_t column = 0; column < rows.front().size(); ++column) {
    head.push_back(styled(Style::faint, concat(column)));
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row].insert(rows[row].begin(), styled(Style::faint, concat(row)));
  }
  rows.insert(rows.begin(), std::move(head));
}

// All cells get one width, so that columns and diagonals are straight.
Lines lines_of(const Board& board, bool with_indices) {
  Rows rows = board.rows;
  for (Lines& row : rows) std::ranges::transform(row, row.begin(), whowins::printable);
  if (with_indices) add_indices(rows);

  std::size_t width = 0;
  for (const Lines& row : rows) width = std::max(width, widest_of(row));

  Lines lines;
  for (Lines& row : rows) {
    for (std::string& cell : row) cell = padded_left(cell, width);
    lines.push_back(joined(row, " "));
  }
  return lines;
}

// Gives a board as one line, with a slash between its rows, if that is short enough.
std::optional<std::string> as_one_line(const std::optional<Board>& board, std::size_t width) {
  if (!board) return std::nullopt;
  std::string line = joined(lines_of(*board, /*with_indices=*/false), " / ");
  if (shown_width(line) > width) return std::nullopt;
  return line;
}

// Shows the values of a position that its board does not stand for. The result may be empty.
std::string other_values(const Value& position, const Board& board, std::span<const std::string> parameters,
                         std::size_t width) {
  if (!board.parameter) return game::brief_position(position, parameters, width);

  Lines values;
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    if (k != board.parameter) values.push_back(concat(parameters[k], '=', game::brief(position.items[k], width / 2)));
  }
  return joined(values, ", ");
}

// A board that is drawn elsewhere is left out.
std::string position_in_width(const Value& position, const std::optional<Board>& board, bool is_drawn_elsewhere,
                              std::span<const std::string> parameters, std::size_t width) {
  const std::optional<std::string> line = is_drawn_elsewhere ? std::nullopt : as_one_line(board, width);
  if (!line && !stands_alone(board)) return game::brief_position(position, parameters, width);

  const std::string others = other_values(position, *board, parameters, width);
  return concat(line.value_or(""), line && !others.empty() ? "   " : "", others);
}

}  // namespace

bool stands_alone(const std::optional<Board>& board) {
  return board && board->rows.size() > 1 && board->rows.size() <= kMostRowsOfABoard &&
         widest_of(lines_of(*board, board->is_grid)) + 2 < kPageWidth;
}

std::string position_text(const Value& position, const std::optional<Board>& board,
                          std::span<const std::string> parameters) {
  const std::string values = position_in_width(position, board, stands_alone(board), parameters, kPositionWidth);
  std::string text = concat("Position:", values.empty() ? "" : " ", values, '\n');
  if (!stands_alone(board)) return text;

  Rows rows;
  for (std::string& line : lines_of(*board, board->is_grid)) rows.push_back({std::move(line)});
  return text + columns(rows);
}

std::string short_position(const Value& position, const std::optional<Board>& board,
                           std::span<const std::string> parameters) {
  return position_in_width(position, board, /*is_drawn_elsewhere=*/false, parameters, kDestinationWidth);
}

std::string destination_text(const std::optional<Value>& position, const std::optional<Board>& board,
                             std::span<const std::string> parameters, std::optional<Winner> winner,
                             bool is_drawn_elsewhere) {
  if (!position) return "-> the end: " + outcome_text(winner);
  const std::string values = position_in_width(*position, board, is_drawn_elsewhere, parameters, kDestinationWidth);
  return values.empty() ? "" : "-> " + values;
}

std::string boards_in_a_row(std::span<const CaptionedBoard> boards) {
  // `columns` adds two spaces before each column, and these are two more.
  constexpr std::string_view kGap = "  ";

  std::vector<Lines> blocks;
  std::size_t width = 0;
  std::size_t height = 0;
  for (const auto& [caption, board] : boards) {
    Lines& block = blocks.emplace_back(lines_of(*board, /*with_indices=*/false));
    block.insert(block.begin(), styled(Style::faint, caption));
    width = std::max(width, widest_of(block));
    height = std::max(height, block.size());
  }

  const std::size_t side_by_side = std::max<std::size_t>(kPageWidth / (width + 2 * kGap.size()), 1);
  std::string text;
  for (std::size_t first = 0; first < blocks.size(); first += side_by_side) {
    Rows rows(height);
    for (Lines& block : std::span(blocks).subspan(first, std::min(side_by_side, blocks.size() - first))) {
      block.resize(height);
      for (std::size_t k = 0; k < height; ++k) rows[k].push_back(concat(padded_right(block[k], width), kGap));
    }
    text += '\n' + columns(rows);
  }
  return text;
}

}  // namespace whowins::render
