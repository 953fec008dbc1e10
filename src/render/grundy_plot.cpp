#include "render/grundy_plot.hpp"

#include <algorithm>
#include <bitset>
#include <vector>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "render/svg.hpp"

namespace whowins::render {
namespace {

constexpr Int kPlotWidth = 800;
constexpr Int kPlotHeight = 400;
constexpr Int kPlotLeft = 80;
constexpr Int kPlotTop = 70;

// From Okabe and Ito's palette, which stays distinct with colour blindness.
constexpr std::string_view kPointColour = "#0072B2";
constexpr std::string_view kPeriodColour = "#D55E00";

struct PlotAxis {
  Int last;
  Int pixels;

  [[nodiscard]] Int pixel(Int number) const { return static_cast<Int>(Wide{number} * pixels / std::max<Int>(last, 1)); }
  /// The least number at this pixel or past it.
  [[nodiscard]] Wide first_at(Int pixel) const { return (Wide{pixel} * std::max<Int>(last, 1) + pixels - 1) / pixels; }

  /// 0, and at most `most` more.
  [[nodiscard]] std::vector<Int> ticks(Int most) const {
    const Int step = tick_step(last / (most + 1) + 1);
    std::vector<Int> ticks;
    for (Int k = 0; k <= last / step; ++k) ticks.push_back(k * step);
    return ticks;
  }
};

std::string with_commas(Int number) { return grouped(static_cast<UInt>(number)); }

std::string plot_label(Int x, Int y, std::string_view attributes, std::string_view text) {
  return concat(R"(<text x=")", x, R"(" y=")", y, R"(" )", attributes, '>', xml_text(text), "</text>\n");
}

std::string plot_axes(const PlotAxis& x, const PlotAxis& y) {
  constexpr std::string_view kCentred = R"(text-anchor="middle")";
  std::string labels;
  std::string grid;
  for (const Int heap : x.ticks(x.last < 1'000'000'000 ? 8 : 3)) {
    grid += concat('M', x.pixel(heap), " 0V", kPlotHeight + 6);
    labels += plot_label(x.pixel(heap), kPlotHeight + 22, kCentred, with_commas(heap));
  }
  for (const Int value : y.ticks(10)) {
    grid += concat("M-6 ", kPlotHeight - y.pixel(value), 'H', kPlotWidth);
    labels += plot_label(-10, kPlotHeight - y.pixel(value) + 4, R"(text-anchor="end")", with_commas(value));
  }
  return concat(R"(<path stroke="#ddd" d=")", grid, "\"/>\n", R"(<path stroke="#555" d="M0 0V)", kPlotHeight, "M0 ",
                kPlotHeight, 'H', kPlotWidth, R"(" fill="none"/>)", '\n', labels,
                plot_label(kPlotWidth / 2, kPlotHeight + 46, kCentred, "heap"),
                plot_label(-kPlotHeight / 2, -56, concat(kCentred, R"-( transform="rotate(-90)")-"), "Grundy value"));
}

// Each run of touching points in a row is one stroke with round ends.
std::string plot_points(const GrundyValues& values, const PlotAxis& x, const PlotAxis& y) {
  const Int size = x.last <= 200 ? 6 : x.last <= 5000 ? 3 : 2;
  const Int cell = x.last <= 5000 ? 1 : 2;
  std::vector<std::bitset<kPlotWidth + 1>> rows(kPlotHeight + 1);
  for (Int column = 0; column <= kPlotWidth; ++column) {
    const Wide first = x.first_at(column);
    Wide end = std::min(x.first_at(column + 1), Wide{x.last} + 1);
    if (values.period()) end = std::min(end, std::max<Wide>(first, *values.preperiod()) + *values.period());
    for (Wide heap = first; heap < end; ++heap) {
      const Int row = y.pixel(values.at(static_cast<Int>(heap)));
      rows[static_cast<std::size_t>(row)].set(static_cast<std::size_t>(column / cell));
    }
  }
  std::string path;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    Int pen = -1;
    for (std::size_t column = 0; column < rows[row].size(); ++column) {
      if (!rows[row][column]) continue;
      const Int from = cell * static_cast<Int>(column);
      while (column + 1 < rows[row].size() && rows[row][column + 1]) ++column;
      path += pen < 0 ? concat("\nM", from, ' ', UInt{kPlotHeight} - row) : concat('m', from - pen, " 0");
      pen = cell * static_cast<Int>(column);
      path += concat('h', pen - from);
    }
  }
  return concat(R"(<path fill="none" stroke=")", kPointColour, R"(" stroke-linecap="round" stroke-width=")", size,
                R"(" d=")", path, "\"/>\n");
}

std::string plot_period(const GrundyValues& values, const PlotAxis& x) {
  if (!values.period()) return plot_label(0, -16, "", "No period is proved.");
  const Int start = *values.preperiod();
  return concat(plot_label(0, -16, "",
                           concat("Period ", with_commas(*values.period()), " from heap ", with_commas(start),
                                  ", where the dashed line is.")),
                R"(<path stroke=")", kPeriodColour, R"(" stroke-width="2" stroke-dasharray="6 4" d="M)", x.pixel(start),
                " -6V", kPlotHeight, "\"/>\n");
}

}  // namespace

std::string grundy_plot(std::string_view game, const GrundyValues& values, Int last) {
  const PlotAxis x{last, kPlotWidth};
  const PlotAxis y{values.largest(), kPlotHeight};
  const Int width = kPlotLeft + kPlotWidth + 90;
  const Int height = kPlotTop + kPlotHeight + 60;
  return concat(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", width, R"(" height=")", height,
                R"(" viewBox="0 0 )", width, ' ', height, R"(" font-family="sans-serif" font-size="13">)", '\n',
                R"(<rect width="100%" height="100%" fill="white"/>)", '\n', R"(<g transform="translate()", kPlotLeft,
                ' ', kPlotTop, ")\">\n",
                plot_label(0, -38, R"(font-size="17" font-weight="bold")",
                           concat("Grundy values of ", game, ", heaps 0 to ", with_commas(last))),
                plot_axes(x, y), plot_points(values, x, y), plot_period(values, x), "</g>\n</svg>\n");
}

}  // namespace whowins::render
