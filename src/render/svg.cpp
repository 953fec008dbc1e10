#include "render/svg.hpp"

#include <array>
#include <cmath>

#include "base/text.hpp"

namespace whowins::render {
namespace {

// To a hundredth, whatever the locale.
std::string attribute(std::string_view name, double value) {
  const Int hundredths = std::llround(std::abs(value) * 100);
  const std::string fraction = hundredths % 100 == 0 ? "" : concat('.', hundredths % 100 / 10, hundredths % 10);
  return concat(' ', name, "=\"", value < 0 ? "-" : "", hundredths / 100, fraction, '"');
}

std::string box(double x, double y, double width, double height) {
  return concat("<rect", attribute("x", x), attribute("y", y), attribute("width", width), attribute("height", height));
}

}  // namespace

std::string xml_text(std::string_view text) {
  std::string safe;
  const std::string shown = printable(text);
  for (std::string_view rest = shown; !rest.empty();) {
    const char32_t c = take_utf8(rest);
    if (c == '<' || c == '>' || c == '&') {
      safe += concat("&#", UInt{c}, ';');
    } else {
      append_utf8(safe, c == 0xFFFE || c == 0xFFFF ? U'\uFFFD' : c);  // XML has no way to hold these two
    }
  }
  return safe;
}

Int tick_step(Int least) {
  Int step = 1;
  for (int k = 0; step < least; ++k) step = k % 3 == 1 ? step / 2 * 5 : step * 2;
  return step;
}

void Svg::rectangle(double x, double y, double width, double height, std::string_view fill) {
  body_ += concat(box(x, y, width, height), " fill=\"", fill, "\"/>\n");
}

void Svg::frame(double x, double y, double width, double height) {
  body_ += box(x, y, width, height) + " fill=\"none\" stroke=\"#444\"/>\n";
}

void Svg::line(double x1, double y1, double x2, double y2) {
  body_ += concat("<line", attribute("x1", x1), attribute("y1", y1), attribute("x2", x2), attribute("y2", y2),
                  " stroke=\"#444\"/>\n");
}

void Svg::text(double x, double y, std::string_view content, Font font) {
  constexpr std::array kAnchors{"", R"( text-anchor="middle")", R"( text-anchor="end")"};
  body_ += concat("<text",
                  font.upright ? concat(attribute("x", -y), attribute("y", x), " transform=\"rotate(-90)\"")
                               : attribute("x", x) + attribute("y", y),
                  attribute("font-size", font.size), kAnchors.at(static_cast<std::size_t>(font.anchor)), '>',
                  xml_text(content), "</text>\n");
}

std::string Svg::finish(double width, double height, std::string_view title) const {
  return concat(R"(<svg xmlns="http://www.w3.org/2000/svg")", attribute("width", width), attribute("height", height),
                " viewBox=\"0 0 ", std::llround(width), ' ', std::llround(height),
                R"(" font-family="sans-serif" fill="#222" shape-rendering="crispEdges">)", "\n<title>", xml_text(title),
                "</title>\n", box(0, 0, width, height), " fill=\"#fff\"/>\n", body_, "</svg>\n");
}

}  // namespace whowins::render
