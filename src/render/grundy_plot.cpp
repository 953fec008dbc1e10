#include <algorithm>
#include <bitset>
#include <vector>

#include <fmt/format.h>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "render/grundy.hpp"
#include "render/svg.hpp"

namespace whowins::render {
namespace {

// The points fill a rectangle with this corner and size, which leaves room for the heading and the labels.
constexpr Int kPlotLeft = 80;
constexpr Int kPlotTop = 70;
constexpr Int kPlotWidth = 800;
constexpr Int kPlotHeight = 400;
constexpr Int kPlotRight = kPlotLeft + kPlotWidth;
constexpr Int kPlotBottom = kPlotTop + kPlotHeight;

// These are from Okabe and Ito's palette, which stays distinct with colour blindness.
constexpr std::string_view kPointColour = "#0072B2";
constexpr std::string_view kPeriodColour = "#D55E00";

// Maps the numbers from 0 to `last` onto the pixels from 0 to `length`.
struct PlotAxis {
  Int last;
  Int length;

  [[nodiscard]] Int pixel(Int number) const { return static_cast<Int>(Wide{number} * length / std::max<Int>(last, 1)); }

  /// Returns the least number at this pixel or past it.
  [[nodiscard]] Wide first_at(Int pixel) const { return (Wide{pixel} * std::max<Int>(last, 1) + length - 1) / length; }

  /// Returns 0, and at most `most` more round numbers.
  [[nodiscard]] std::vector<Int> ticks(Int most) const {
    const Int step = tick_step(last / (most + 1) + 1);
    std::vector<Int> ticks;
    for (Int k = 0; k <= last / step; ++k) ticks.push_back(k * step);
    return ticks;
  }
};

// For each row of pixels from the bottom up, this says which columns have a point.
using PointRows = std::vector<std::bitset<kPlotWidth + 1>>;

std::string with_commas(Int number) { return grouped(static_cast<UInt>(number)); }

void draw_plot_axes(Svg& svg, const PlotAxis& heaps, const PlotAxis& values) {
  constexpr Svg::Pen kGrid{.colour = "#ddd"};
  constexpr Svg::Font kCentred{.anchor = Svg::Anchor::middle, .size = 13};
  constexpr double kOverhang = 6;
  // Labels of ten digits or more are so wide that fewer of them fit.
  const Int heap_ticks = heaps.last < 1'000'000'000 ? 8 : 3;
  constexpr Int kValueTicks = 10;

  for (const Int heap : heaps.ticks(heap_ticks)) {
    const auto x = static_cast<double>(kPlotLeft + heaps.pixel(heap));
    svg.line(x, kPlotTop, x, kPlotBottom + kOverhang, kGrid);
    svg.text(x, kPlotBottom + 22, with_commas(heap), kCentred);
  }
  for (const Int value : values.ticks(kValueTicks)) {
    const auto y = static_cast<double>(kPlotBottom - values.pixel(value));
    svg.line(kPlotLeft - kOverhang, y, kPlotRight, y, kGrid);
    svg.text(kPlotLeft - 10, y + 4, with_commas(value), {.anchor = Svg::Anchor::end, .size = 13});
  }

  svg.line(kPlotLeft, kPlotTop, kPlotLeft, kPlotBottom);
  svg.line(kPlotLeft, kPlotBottom, kPlotRight, kPlotBottom);
  svg.text((kPlotLeft + kPlotRight) / 2.0, kPlotBottom + 46, "heap", kCentred);
  svg.text(kPlotLeft - 56, (kPlotTop + kPlotBottom) / 2.0, "Grundy value",
           {.anchor = Svg::Anchor::middle, .size = 13, .is_upright = true});
}

// A column of the result is `column_width` pixels wide.
PointRows find_points(const GrundyValues& grundy, const PlotAxis& heaps, const PlotAxis& values, Int column_width) {
  PointRows rows(kPlotHeight + 1);
  for (Int x = 0; x <= kPlotWidth; ++x) {
    const Wide first = heaps.first_at(x);
    Wide end = std::min(heaps.first_at(x + 1), Wide{heaps.last} + 1);
    // One period has every value that the rest of the pixel could add.
    if (grundy.period()) end = std::min(end, std::max<Wide>(first, *grundy.preperiod()) + *grundy.period());

    for (Wide heap = first; heap < end; ++heap) {
      const Int row = values.pixel(grundy.at(static_cast<Int>(heap)));
      rows[static_cast<std::size_t>(row)].set(static_cast<std::size_t>(x / column_width));
    }
  }
  return rows;
}

// Each run of touching points in a row is one stroke, placed relative to the one before, which keeps the file small.
std::string points_path(const PointRows& rows, Int column_width) {
  std::string path;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::optional<Int> pen;
    for (std::size_t column = 0; column < rows[row].size(); ++column) {
      if (!rows[row][column]) continue;
      const Int from = column_width * static_cast<Int>(column);
      while (column + 1 < rows[row].size() && rows[row][column + 1]) ++column;
      const Int to = column_width * static_cast<Int>(column);

      if (pen) {
        path += fmt::format("m{} 0h{}", from - *pen, to - from);
      } else {
        path += fmt::format("\nM{} {}h{}", from, kPlotHeight - static_cast<Int>(row), to - from);
      }
      pen = to;
    }
  }
  return path;
}

void draw_points(Svg& svg, const GrundyValues& grundy, const PlotAxis& heaps, const PlotAxis& values) {
  // A few points are drawn large. Very many are small, and share columns two pixels wide, which halves the file.
  constexpr Int kFewHeaps = 200;
  constexpr Int kManyHeaps = 5000;
  const int diameter = heaps.last <= kFewHeaps ? 6 : heaps.last <= kManyHeaps ? 3 : 2;
  const Int column_width = heaps.last <= kManyHeaps ? 1 : 2;

  const std::string path = points_path(find_points(grundy, heaps, values, column_width), column_width);
  svg.strokes(kPlotLeft, kPlotTop, path, {.colour = kPointColour, .width = diameter});
}

void draw_period(Svg& svg, const GrundyValues& grundy, const PlotAxis& heaps) {
  std::string caption = "No period is proved.";
  if (grundy.period()) {
    const Int start = *grundy.preperiod();
    const auto x = static_cast<double>(kPlotLeft + heaps.pixel(start));
    svg.line(x, kPlotTop - 6, x, kPlotBottom, {.colour = kPeriodColour, .width = 2, .is_dashed = true});
    caption = fmt::format("Period {} from heap {}, where the dashed line is.", with_commas(*grundy.period()),
                          with_commas(start));
  }
  svg.text(kPlotLeft, kPlotTop - 16, caption, {.size = 13});
}

}  // namespace

std::string grundy_svg(const GrundyValues& values, Int last, std::string_view game) {
  const PlotAxis across{last, kPlotWidth};
  const PlotAxis up{values.largest(), kPlotHeight};
  const std::string title = fmt::format("Grundy values of {}, heaps 0 to {}", game, with_commas(last));

  Svg svg;
  svg.text(kPlotLeft, kPlotTop - 38, title, {.size = 18});
  draw_plot_axes(svg, across, up);
  draw_points(svg, values, across, up);
  draw_period(svg, values, across);
  return svg.finish(kPlotRight + 90, kPlotBottom + 60, title);
}

}  // namespace whowins::render
