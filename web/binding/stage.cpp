#include "stage.hpp"

#include <algorithm>
#include <numeric>

#include "render/board.hpp"
#include "render/format.hpp"
#include "render/style.hpp"
#include "render/wording.hpp"

namespace whowins::web {
namespace {

using render::Json;
using Sizes = std::vector<std::int64_t>;

// What some moves have done to one value of the position. Heaps never gain stones in all, and unlike the numbers in a
// row they change their sizes.
struct HeapEvidence {
  void add(const Value& from, const Value& to) {
    const std::optional<Sizes> before = heap_sizes(from);
    const std::optional<Sizes> after = heap_sizes(to);
    const auto total = [](const Sizes& sizes) { return std::accumulate(sizes.begin(), sizes.end(), __int128_t{0}); };
    is_ruled_out |= !before || !after || total(*after) > total(*before);
    if (is_ruled_out) return;

    Sizes old_sizes = *before;
    Sizes new_sizes = *after;
    std::ranges::sort(old_sizes);
    std::ranges::sort(new_sizes);
    has_new_size |= !std::ranges::includes(old_sizes, new_sizes);
  }

  bool is_ruled_out = false;
  bool has_new_size = false;
};

std::size_t values_in(const Value& value) {
  std::size_t count = 1 + value.text.size();
  for (const Value& item : value.items) count += values_in(item);
  return count;
}

}  // namespace

Stage::Stage(Match& match) : match_(match) {
  // So many values take a fraction of a second to copy and compare.
  constexpr std::size_t kMostValuesInAllMoves = 500'000;

  most_moves_ = std::max<std::size_t>(kMostValuesInAllMoves / values_in(*match.position()), 1);
  find_heaps();
}

// The rules do not say which numbers are heaps, so the moves of the first few positions have to show it.
void Stage::find_heaps() {
  constexpr int kPositions = 4;
  constexpr std::size_t kMovesOfEach = 40;

  std::vector<HeapEvidence> evidence(match_.parameters().size());
  for (int seen = 0; seen < kPositions; ++seen) {
    const Value position = *match_.position();
    std::optional<Match::Move> onward;
    for (const Match::Move& move : match_.moves(0, std::min(kMovesOfEach, most_moves_)).moves) {
      const std::optional<Value> next = match_.position_after(move);
      if (!next) continue;
      if (!onward) onward = move;
      for (std::size_t k = 0; k < evidence.size(); ++k) evidence[k].add(position.items[k], next->items[k]);
    }
    if (!onward) break;
    match_.make(*onward);
  }

  while (match_.undo()) continue;
  for (const HeapEvidence& one : evidence) is_heaps_.push_back(one.has_new_size && !one.is_ruled_out);
}

Scene Stage::scene_of(const std::optional<Value>& position, const std::optional<Board>& board) const {
  // A larger board is too slow to draw, and its cells are too small to click.
  constexpr std::size_t kMostCellsDrawn = 2500;

  Scene scene;
  if (!position) return scene;

  std::size_t cells = 0;
  if (board) {
    for (const std::vector<std::string>& row : board->rows) cells += row.size();
  }
  const bool has_board = board && cells <= kMostCellsDrawn;
  if (has_board) scene.parts.push_back({.kind = Part::Kind::board, .rows = board->rows, .has_indices = board->is_grid});

  for (std::size_t k = 0; k < position->items.size(); ++k) {
    if (has_board && board->parameter == k) continue;
    scene.parts.push_back(part_of(position->items[k], match_.parameters()[k], is_heaps_[k] && !has_board));
  }
  return scene;
}

Json Stage::moves_json(const Scene& scene, std::span<const Match::Move> moves) {
  std::vector<std::vector<Cell>> touched;
  Json all = Json::array();
  // A move that ends the game has no position to compare. But if the others touch the cell that they name, it will too.
  bool labels_name_cells = true;

  for (const Match::Move& move : moves) {
    const std::optional<Value> position = match_.position_after(move);
    const std::optional<Board> board = match_.board_after(move);
    const std::vector<Cell>& cells = touched.emplace_back(scene.cells_changed_in(scene_of(position, board)));
    if (position) labels_name_cells &= std::ranges::count(cells, scene.cell_named_by(move.numbers())) > 0;

    const std::string after = position ? render::short_position(*position, board, match_.parameters()) : "the end";
    all.push_back({{"label", move.label()},
                   {"points", render::points_text(move.points())},
                   {"after", render::without_styles(after)},
                   {"cells", Json::array()}});
  }

  for (std::size_t k = 0; k < moves.size(); ++k) {
    if (moves[k].ends_game() && labels_name_cells) {
      if (const std::optional<Cell> named = scene.cell_named_by(moves[k].numbers())) touched[k] = {*named};
    }
    for (const Cell& cell : touched[k])
      all[k]["cells"].push_back(render::format("{}:{}:{}", cell.part, cell.row, cell.column));
  }
  return all;
}

}  // namespace whowins::web
