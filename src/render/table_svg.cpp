#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "render/svg.hpp"
#include "render/table_formats.hpp"

namespace whowins::cli {
namespace {

using analysis::Cell;
using analysis::Table;
using render::Svg;
using render::tick_step;
using enum Svg::Anchor;

constexpr double kLeft = 90;
constexpr double kTop = 76;
constexpr double kSide = 576;

// These differ in lightness as well as in hue, so they stay apart for every kind of colour blindness, and in print.
std::string_view colour_of(std::optional<Winner> winner) {
  return !winner ? "#8C8C8C" : winner == Winner::alice ? "#C9E2F4" : winner == Winner::bob ? "#B34700" : "#F0C808";
}

double real(std::size_t count) { return static_cast<double>(count); }

// Returns where the legend ends on the right.
double draw_heading(Svg& svg, const Table& table, std::string_view title) {
  svg.text(kLeft, 28, title, {.size = 18});
  double x = kLeft;
  for (const std::optional<Winner> winner : kOutcomes) {
    if (std::ranges::none_of(table.groups, [&](const analysis::Group& group) { return count_of(group, winner) > 0; }))
      continue;
    const std::string name = outcome_name(table, winner);
    svg.rectangle(x, 44, 14, 14, colour_of(winner));
    svg.frame(x, 44, 14, 14);
    svg.text(x + 20, 56, name, {.size = 13});
    x += 40 + 7.5 * real(name.size());
  }
  return x;
}

// Calls `mark(offset, label)` at round values, far enough apart to be read.
void for_each_tick(std::span<const Int> values, double cell, double gap, const auto& mark) {
  const Int step = tick_step(std::llround(std::ceil(gap / cell)));
  const bool is_dense = Wide{values.back()} - values.front() + 1 == Wide{values.size()};
  for (std::size_t k = 0; k < values.size(); ++k) {
    if ((is_dense ? values[k] : static_cast<Int>(k)) % step == 0)
      mark((real(k) + 0.5) * cell, std::to_string(values[k]));
  }
}

// The first axis runs up and the second across. A strip is a grid of one tall row. Returns the height.
double draw_cells(Svg& svg, const Table& table) {
  const bool is_strip = table.axes.size() == 1;
  const std::vector<Int> across = axis_values(table, is_strip ? 0 : 1);
  const std::vector<Int> up = is_strip ? std::vector<Int>{0} : axis_values(table, 0);
  const double width = kSide / real(across.size());
  const double height = is_strip ? 60 : std::min(width, kSide / real(up.size()));
  const double bottom = kTop + height * real(up.size());
  const auto place = [](std::span<const Int> values, Int value) {
    return real(static_cast<std::size_t>(std::ranges::lower_bound(values, value) - values.begin()));
  };
  const auto column = [&](const Cell& cell) { return place(across, cell.coordinates.back()); };
  const auto row = [&](const Cell& cell) { return is_strip ? 0 : place(up, cell.coordinates[0]); };
  const std::vector<Cell>& cells = table.groups[0].cells;
  // Neighbours with one outcome share a rectangle, which keeps the file small. The rarer outcomes come last and take a
  // whole pixel at least, so that they show among any number of cells.
  std::vector<std::optional<Winner>> outcomes = outcomes_by_rarity(table.groups[0]);
  std::ranges::reverse(outcomes);
  for (const std::optional<Winner> winner : outcomes) {
    for (std::size_t first = 0, last = 0; first < cells.size(); first = ++last) {
      if (cells[first].winner() != winner) continue;
      const auto continues = [&](const Cell& next) {
        return next.winner() == winner && row(next) == row(cells[first]) && column(next) == column(cells[last]) + 1;
      };
      while (last + 1 < cells.size() && continues(cells[last + 1])) ++last;
      svg.rectangle(kLeft + column(cells[first]) * width, bottom - (row(cells[first]) + 1) * height,
                    std::max(real(last - first + 1) * width, 1.0), std::max(height, 1.0), colour_of(winner));
    }
  }
  svg.frame(kLeft, kTop, kSide, bottom - kTop);
  for_each_tick(across, width, 20 + 8 * real(widest(across)), [&](double offset, const std::string& label) {
    svg.line(kLeft + offset, bottom, kLeft + offset, bottom + 5);
    svg.text(kLeft + offset, bottom + 19, label, {middle});
  });
  svg.text(kLeft + kSide / 2, bottom + 42, table.axes.back(), {middle, 14});
  if (is_strip) return bottom + 60;
  for_each_tick(up, height, 36, [&](double offset, const std::string& label) {
    svg.line(kLeft - 5, bottom - offset, kLeft, bottom - offset);
    svg.text(kLeft - 8, bottom - offset + 4, label, {end});
  });
  svg.text(28, (kTop + bottom) / 2, table.axes[0], {middle, 14, true});
  return bottom + 60;
}

// A bar for each length, split by the share of each outcome.
double draw_shares(Svg& svg, const Table& table) {
  constexpr double kBar = 22;
  double y = kTop;
  for (const analysis::Group& group : table.groups) {
    svg.text(kLeft, y + 12, concat(group_title(table, group), ": ", counted(group.cells.size(), "input")), {});
    double x = kLeft;
    for (const std::optional<Winner> winner : kOutcomes) {
      const double width = kSide * real(count_of(group, winner)) / real(group.cells.size());
      if (width > 0) svg.rectangle(std::exchange(x, x + width), y + 18, width, kBar, colour_of(winner));
    }
    svg.frame(kLeft, y + 18, kSide, kBar);
    y += kBar + 28;
  }
  for (int percent = 0; percent <= 100; percent += 25) {
    const double x = kLeft + kSide * percent / 100;
    svg.line(x, y - 10, x, y - 5);
    svg.text(x, y + 9, concat(percent, '%'), {middle});
  }
  svg.text(kLeft + kSide / 2, y + 32, "share of the inputs", {middle, 14});
  svg.text(60, (kTop + y) / 2, "length", {middle, 14, true});
  return y + 50;
}

}  // namespace

std::string table_as_svg(const Table& table, std::string_view title) {
  Svg svg;
  const double width = std::max(draw_heading(svg, table, title), kLeft + kSide + 34);
  const double height = table.axes.empty() ? draw_shares(svg, table) : draw_cells(svg, table);
  return svg.finish(std::ceil(width), std::ceil(height), title);
}

}  // namespace whowins::cli
