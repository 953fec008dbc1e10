#include "scene.hpp"

#include <algorithm>
#include <span>

#include "render/text.hpp"

namespace whowins::web {
namespace {

using render::Json;

// A larger heap is drawn as one block with its size.
constexpr std::int64_t kMostStones = 30;
// A longer row, or more heaps, would not fit on a screen.
constexpr std::size_t kMostItemsDrawn = 120;

std::size_t stones_drawn(std::int64_t heap) { return heap > kMostStones ? 1 : static_cast<std::size_t>(heap); }

std::string_view kind_name(Part::Kind kind) {
  switch (kind) {
    case Part::Kind::board: return "board";
    case Part::Kind::row: return "row";
    case Part::Kind::heaps: return "heaps";
    case Part::Kind::text: break;
  }
  return "text";
}

// What lies between the common start and the common end of two sequences.
template <class Item>
struct Difference {
  Difference(std::span<const Item> from, std::span<const Item> to) : before(from), after(to) {
    for (; !before.empty() && !after.empty() && before.front() == after.front(); ++first) {
      before = before.subspan(1);
      after = after.subspan(1);
    }
    while (!before.empty() && !after.empty() && before.back() == after.back()) {
      before = before.first(before.size() - 1);
      after = after.first(after.size() - 1);
    }
  }

  std::size_t first = 0;
  std::span<const Item> before;
  std::span<const Item> after;
};

class Changes {
 public:
  std::vector<Cell> cells;

  void add_part(std::size_t index, const Part& before, const Part& after) {
    part_ = index;
    if (before.kind != after.kind || before.kind == Part::Kind::text) return;

    if (before.kind == Part::Kind::heaps) {
      add_heaps(before.heaps, after.heaps);
    } else if (before.kind == Part::Kind::row && before.rows.front().size() != after.rows.front().size()) {
      add_removed(before.rows.front(), after.rows.front());
    } else {
      add_differing(before, after);
    }
  }

 private:
  void add_differing(const Part& before, const Part& after) {
    for (std::size_t row = 0; row < before.rows.size(); ++row) {
      for (std::size_t column = 0; column < before.rows[row].size(); ++column) {
        const bool is_kept = row < after.rows.size() && column < after.rows[row].size() &&
                             after.rows[row][column] == before.rows[row][column];
        if (!is_kept) cells.push_back({part_, row, column});
      }
    }
  }

  void add_removed(std::span<const std::string> before, std::span<const std::string> after) {
    const Difference difference(before, after);
    std::size_t kept = 0;
    for (std::size_t k = 0; k < difference.before.size(); ++k) {
      if (kept < difference.after.size() && difference.after[kept] == difference.before[k]) {
        ++kept;
      } else {
        cells.push_back({part_, 0, difference.first + k});
      }
    }
  }

  void add_heaps(std::span<const std::int64_t> before, std::span<const std::int64_t> after) {
    const Difference difference(before, after);
    const std::span<const std::int64_t> pieces = difference.after;
    if (difference.before.size() == 1 && pieces.size() > 1) {
      // The gap between the pieces is taken. Where there is none, the stone below the cut stands for the move.
      const std::int64_t heap = difference.before.front();
      const std::int64_t gap_end = heap - pieces.back();
      add_stones(difference.first, heap, std::min(pieces.front(), gap_end - 1), gap_end);
      return;
    }

    for (std::size_t k = 0; k < difference.before.size(); ++k) {
      const std::int64_t heap = difference.before[k];
      add_stones(difference.first + k, heap, k < pieces.size() ? pieces[k] : 0, heap);
    }
  }

  void add_stones(std::size_t index, std::int64_t heap, std::int64_t first, std::int64_t end) {
    if (heap > kMostStones && first < end) cells.push_back({part_, index, 0});
    if (heap > kMostStones) return;
    for (std::int64_t stone = std::max<std::int64_t>(first, 0); stone < end; ++stone) {
      cells.push_back({part_, index, static_cast<std::size_t>(stone)});
    }
  }

  std::size_t part_ = 0;
};

}  // namespace

std::optional<std::vector<std::int64_t>> heap_sizes(const Value& value) {
  const bool is_sequence = value.kind == Value::Kind::list || value.kind == Value::Kind::tuple;
  std::vector<std::int64_t> sizes;
  for (const Value& item : is_sequence ? std::span(value.items) : std::span(&value, 1)) {
    if (item.kind != Value::Kind::number || item.number < 0) return std::nullopt;
    sizes.push_back(item.number);
  }
  return sizes;
}

Part part_of(const Value& value, std::string name, bool is_heaps) {
  constexpr std::size_t kWidthOfAnItem = 16;
  constexpr std::size_t kWidthOfText = 200;

  Part part{.name = std::move(name)};
  const bool is_drawn = value.items.size() <= kMostItemsDrawn && value.text.size() <= kMostItemsDrawn;
  const bool is_row =
      value.kind == Value::Kind::list || value.kind == Value::Kind::tuple || value.kind == Value::Kind::set;

  if (const auto sizes = is_drawn && is_heaps ? heap_sizes(value) : std::nullopt) {
    part.kind = Part::Kind::heaps;
    part.heaps = *sizes;
  } else if (is_drawn && value.kind == Value::Kind::text) {
    part.kind = Part::Kind::row;
    part.rows = {render::characters_of(value.text)};
  } else if (is_drawn && is_row) {
    part.kind = Part::Kind::row;
    std::vector<std::string>& row = part.rows.emplace_back();
    for (const Value& item : value.items) {
      const bool is_word = item.kind == Value::Kind::text && item.text.size() <= kWidthOfAnItem;
      row.push_back(is_word ? item.text : render::value_text(item, kWidthOfAnItem));
    }
  } else {
    part.rows = {{render::value_text(value, kWidthOfText)}};
  }
  return part;
}

Json Scene::json() const {
  Json all = Json::array();
  for (const Part& part : parts) {
    Json heaps = Json::array();
    for (const std::int64_t heap : part.heaps) {
      heaps.push_back(
          {{"size", std::to_string(heap)}, {"stones", stones_drawn(heap)}, {"isBlock", heap > kMostStones}});
    }
    all.push_back({{"kind", kind_name(part.kind)},
                   {"name", part.name},
                   {"rows", part.rows},
                   {"heaps", std::move(heaps)},
                   {"hasIndices", part.has_indices}});
  }
  return all;
}

std::vector<Cell> Scene::cells_changed_in(const Scene& next) const {
  Changes changes;
  if (next.parts.size() != parts.size()) return {};
  for (std::size_t k = 0; k < parts.size(); ++k) changes.add_part(k, parts[k], next.parts[k]);
  return std::move(changes.cells);
}

std::optional<Cell> Scene::cell_named_by(const std::vector<std::int64_t>& numbers) const {
  const auto has_cells = [](const Part& part) {
    return part.kind == Part::Kind::board || part.kind == Part::Kind::row;
  };
  const auto board = std::ranges::find_if(parts, has_cells);
  if (board == parts.end()) return std::nullopt;

  std::int64_t index = 0;
  for (std::size_t row = 0; row < board->rows.size(); ++row) {
    for (std::size_t column = 0; column < board->rows[row].size(); ++column, ++index) {
      const bool is_named = numbers.size() == 1 ? numbers[0] == index
                                                : numbers.size() == 2 && std::cmp_equal(numbers[0], row) &&
                                                      std::cmp_equal(numbers[1], column);
      if (is_named) return Cell{static_cast<std::size_t>(board - parts.begin()), row, column};
    }
  }
  return std::nullopt;
}

}  // namespace whowins::web
