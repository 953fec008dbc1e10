#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/integers.hpp"
#include "render/svg.hpp"
#include "render/table.hpp"
#include "render/table_parts.hpp"

namespace whowins::render {
namespace {

// The cells fill a square with this corner and side, which leaves room for the heading and the labels. The side is a
// whole number of pixels for each cell of the usual grids.
constexpr double kCellsLeft = 90;
constexpr double kCellsTop = 76;
constexpr double kCellsSide = 576;
constexpr double kTickLength = 5;

constexpr Svg::Font kTickFont{.anchor = Svg::Anchor::middle};
constexpr Svg::Font kAxisFont{.anchor = Svg::Anchor::middle, .size = 14};
constexpr Svg::Font kUprightAxisFont{.anchor = Svg::Anchor::middle, .size = 14, .is_upright = true};

// These differ in lightness as well as in hue, so they stay apart for every kind of colour blindness, and in print.
std::string_view colour_of(Outcome outcome) {
  if (outcome == Winner::alice) return "#C9E2F4";
  if (outcome == Winner::bob) return "#B34700";
  if (outcome == Winner::draw) return "#F0C808";
  return "#8C8C8C";
}

double real(std::size_t count) { return static_cast<double>(count); }

// Returns where the legend ends on the right.
double draw_heading(Svg& svg, const OutcomeTable& table, std::string_view title) {
  constexpr double kSwatch = 14;
  // The viewer chooses the font, so this is a generous guess.
  constexpr double kCharacterWidth = 7.5;

  svg.text(kCellsLeft, 28, title, {.size = 18});

  double x = kCellsLeft;
  for (const Outcome outcome : kOutcomes) {
    if (std::ranges::none_of(table.groups, [&](const Group& group) { return count_of(group, outcome) > 0; })) continue;

    const std::string name = outcome_name(table, outcome);
    svg.rectangle(x, 44, kSwatch, kSwatch, colour_of(outcome));
    svg.frame(x, 44, kSwatch, kSwatch);
    svg.text(x + 20, 56, name, {.size = 13});
    x += 40 + kCharacterWidth * real(name.size());
  }
  return x;
}

// The values along one side of the cells.
struct CellAxis {
  struct Tick {
    double offset;
    std::string label;
  };

  std::vector<Int> values;
  double cell_size = 0;

  [[nodiscard]] std::size_t index_of(Int value) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(values, value) - values.begin());
  }

  /// Returns ticks at least `gap` pixels apart. They stand at round values, unless the axis skips some values.
  [[nodiscard]] std::vector<Tick> ticks(double gap) const {
    const Int step = tick_step(std::llround(std::ceil(gap / cell_size)));
    const bool is_dense = Wide{values.back()} - values.front() + 1 == Wide{values.size()};

    std::vector<Tick> ticks;
    for (std::size_t k = 0; k < values.size(); ++k) {
      const Int counted_by = is_dense ? values[k] : static_cast<Int>(k);
      if (counted_by % step == 0) ticks.push_back({(real(k) + 0.5) * cell_size, std::to_string(values[k])});
    }
    return ticks;
  }
};

// Neighbours in a row share a rectangle, which keeps the file small. Each takes a whole pixel at least, so that a rare
// outcome shows among any number of cells.
void draw_outcome(Svg& svg, std::span<const Cell> cells, Outcome outcome, const CellAxis& across, const CellAxis& up) {
  const double bottom = kCellsTop + up.cell_size * real(up.values.size());
  const auto column_of = [&](const Cell& cell) { return across.index_of(cell.coordinates.back()); };
  const auto row_of = [&](const Cell& cell) {
    return cell.coordinates.size() == 1 ? 0 : up.index_of(cell.coordinates[0]);
  };

  for (std::size_t next = 0; next < cells.size();) {
    const Cell& first = cells[next++];
    if (first.winner != outcome) continue;

    const std::size_t row = row_of(first);
    const std::size_t column = column_of(first);
    std::size_t length = 1;
    for (; next < cells.size(); ++next, ++length) {
      const Cell& cell = cells[next];
      if (cell.winner != outcome || row_of(cell) != row || column_of(cell) != column + length) break;
    }
    svg.rectangle(kCellsLeft + real(column) * across.cell_size, bottom - real(row + 1) * up.cell_size,
                  std::max(real(length) * across.cell_size, 1.0), std::max(up.cell_size, 1.0), colour_of(outcome));
  }
}

// The first axis runs up and the second across. A strip is a grid of one tall row. Returns the picture's height.
double draw_cells(Svg& svg, const OutcomeTable& table) {
  constexpr double kStripHeight = 60;
  constexpr double kGapBetweenRowLabels = 36;

  const bool is_strip = table.axes.size() == 1;
  CellAxis across{axis_values(table, table.axes.size() - 1)};
  across.cell_size = kCellsSide / real(across.values.size());
  CellAxis up{is_strip ? std::vector<Int>{0} : axis_values(table, 0)};
  up.cell_size = is_strip ? kStripHeight : std::min(across.cell_size, kCellsSide / real(up.values.size()));
  const double bottom = kCellsTop + up.cell_size * real(up.values.size());

  // The rarer outcomes come last, and so lie on top.
  std::vector<Outcome> outcomes = outcomes_by_rarity(table.groups[0]);
  std::ranges::reverse(outcomes);
  for (const Outcome outcome : outcomes) draw_outcome(svg, table.groups[0].cells, outcome, across, up);
  svg.frame(kCellsLeft, kCellsTop, kCellsSide, bottom - kCellsTop);

  const double label_width = 20 + 8 * real(widest(across.values));
  for (const auto& [offset, label] : across.ticks(label_width)) {
    svg.line(kCellsLeft + offset, bottom, kCellsLeft + offset, bottom + kTickLength);
    svg.text(kCellsLeft + offset, bottom + 19, label, kTickFont);
  }
  svg.text(kCellsLeft + kCellsSide / 2, bottom + 42, table.axes.back(), kAxisFont);

  if (!is_strip) {
    for (const auto& [offset, label] : up.ticks(kGapBetweenRowLabels)) {
      svg.line(kCellsLeft - kTickLength, bottom - offset, kCellsLeft, bottom - offset);
      svg.text(kCellsLeft - 8, bottom - offset + 4, label, {.anchor = Svg::Anchor::end});
    }
    svg.text(28, (kCellsTop + bottom) / 2, table.axes[0], kUprightAxisFont);
  }
  return bottom + 60;
}

// Draws a bar for each length, split by the share of each outcome. Returns the picture's height.
double draw_shares(Svg& svg, const OutcomeTable& table) {
  constexpr double kBarHeight = 22;

  double y = kCellsTop;
  for (const Group& group : table.groups) {
    svg.text(kCellsLeft, y + 12, group_title(table, group), {});

    double x = kCellsLeft;
    for (const Outcome outcome : kOutcomes) {
      const double width = kCellsSide * real(count_of(group, outcome)) / real(group.cells.size());
      if (width > 0) svg.rectangle(x, y + 18, width, kBarHeight, colour_of(outcome));
      x += width;
    }
    svg.frame(kCellsLeft, y + 18, kCellsSide, kBarHeight);
    y += kBarHeight + 28;
  }

  for (const int percent : {0, 25, 50, 75, 100}) {
    const double x = kCellsLeft + kCellsSide * percent / 100;
    svg.line(x, y - 10, x, y - 10 + kTickLength);
    svg.text(x, y + 9, fmt::format("{}%", percent), kTickFont);
  }
  svg.text(kCellsLeft + kCellsSide / 2, y + 32, "share of the inputs", kAxisFont);
  svg.text(60, (kCellsTop + y) / 2, "length", kUprightAxisFont);
  return y + 50;
}

}  // namespace

std::string table_svg(const OutcomeTable& table, std::string_view title) {
  constexpr double kRightMargin = 34;

  Svg svg;
  const double width = std::max(draw_heading(svg, table, title), kCellsLeft + kCellsSide + kRightMargin);
  const double height = table.axes.empty() ? draw_shares(svg, table) : draw_cells(svg, table);
  return svg.finish(std::ceil(width), std::ceil(height), title);
}

}  // namespace whowins::render
