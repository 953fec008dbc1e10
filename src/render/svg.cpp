#include "render/svg.hpp"

#include <cassert>
#include <cmath>

#include <fmt/format.h>

#include "base/text.hpp"

namespace whowins::render {
namespace {

// Makes any text safe to stand between tags.
std::string xml_text(std::string_view text) {
  const std::string shown = printable(text);
  std::string safe;
  for (std::string_view rest = shown; !rest.empty();) {
    const char32_t c = take_utf8(rest);
    if (c == '<' || c == '>' || c == '&') {
      safe += fmt::format("&#{};", UInt{c});
    } else if (c == 0xFFFE || c == 0xFFFF) {
      // XML has no way to hold these two.
      append_utf8(safe, U'\uFFFD');
    } else {
      append_utf8(safe, c);
    }
  }
  return safe;
}

// A hundredth of a pixel is finer than anyone sees, and whole numbers keep the file small.
std::string pixels(double length) {
  const Int hundredths = std::llround(std::abs(length) * 100);
  const std::string_view sign = length < 0 ? "-" : "";
  if (hundredths % 100 == 0) return concat(sign, hundredths / 100);
  return fmt::format("{}{}.{:02}", sign, hundredths / 100, hundredths % 100);
}

std::string rect_element(double x, double y, double width, double height, std::string_view paint) {
  return fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" {}/>\n", pixels(x), pixels(y), pixels(width),
                     pixels(height), paint);
}

std::string pen_attributes(const Svg::Pen& pen) {
  std::string attributes = fmt::format(R"(stroke="{}")", pen.colour);
  if (pen.width != 1) attributes += fmt::format(R"( stroke-width="{}")", pen.width);
  if (pen.is_dashed) attributes += R"( stroke-dasharray="6 4")";
  return attributes;
}

std::string_view anchor_attribute(Svg::Anchor anchor) {
  switch (anchor) {
    case Svg::Anchor::start: break;
    case Svg::Anchor::middle: return R"( text-anchor="middle")";
    case Svg::Anchor::end: return R"( text-anchor="end")";
  }
  return "";
}

}  // namespace

Int tick_step(Int least) {
  assert(least <= 5'000'000'000'000'000'000);
  for (Int power = 1;; power *= 10) {
    for (const Int step : {power, 2 * power, 5 * power}) {
      if (step >= least) return step;
    }
  }
}

void Svg::rectangle(double x, double y, double width, double height, std::string_view fill) {
  body_ += rect_element(x, y, width, height, fmt::format(R"(fill="{}")", fill));
}

void Svg::frame(double x, double y, double width, double height) {
  body_ += rect_element(x, y, width, height, R"(fill="none" )" + pen_attributes({}));
}

void Svg::line(double x1, double y1, double x2, double y2, const Pen& pen) {
  body_ += fmt::format("<line x1=\"{}\" y1=\"{}\" x2=\"{}\" y2=\"{}\" {}/>\n", pixels(x1), pixels(y1), pixels(x2),
                       pixels(y2), pen_attributes(pen));
}

void Svg::line(double x1, double y1, double x2, double y2) { line(x1, y1, x2, y2, {}); }

void Svg::strokes(double x, double y, std::string_view path, const Pen& pen) {
  body_ += fmt::format(
      "<path transform=\"translate({} {})\" fill=\"none\" {} stroke-linecap=\"round\" shape-rendering=\"auto\" "
      "d=\"{}\"/>\n",
      pixels(x), pixels(y), pen_attributes(pen), path);
}

void Svg::text(double x, double y, std::string_view content, const Font& font) {
  // A rotation turns the axes too, so upright text has its coordinates swapped.
  const std::string place = font.is_upright
                                ? fmt::format(R"-(x="{}" y="{}" transform="rotate(-90)")-", pixels(-y), pixels(x))
                                : fmt::format(R"(x="{}" y="{}")", pixels(x), pixels(y));
  body_ += fmt::format("<text {} font-size=\"{}\"{}>{}</text>\n", place, font.size, anchor_attribute(font.anchor),
                       xml_text(content));
}

std::string Svg::finish(double width, double height, std::string_view title) const {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
      "font-family=\"sans-serif\" fill=\"#222\" shape-rendering=\"crispEdges\">\n"
      "<title>{2}</title>\n"
      "{3}{4}</svg>\n",
      pixels(width), pixels(height), xml_text(title), rect_element(0, 0, width, height, R"(fill="#fff")"), body_);
}

}  // namespace whowins::render
