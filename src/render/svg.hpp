#pragma once

#include <string>
#include <string_view>

#include "base/integers.hpp"

namespace whowins::render {

/// Any text, made safe to stand between tags.
std::string xml_text(std::string_view text);

/// The first of 1, 2, 5, 10, 20 and so on that is `least` or more. `least` is at most 5 * 10^18.
Int tick_step(Int least);

/// A picture on a white page. Lengths are in pixels, from the top left.
class Svg {
 public:
  enum class Anchor { start, middle, end };
  struct Font {
    Anchor anchor = Anchor::start;
    int size = 12;
    bool upright = false;  // reads from the bottom up
  };

  void rectangle(double x, double y, double width, double height, std::string_view fill);
  void frame(double x, double y, double width, double height);
  void line(double x1, double y1, double x2, double y2);
  /// Any text is safe.
  void text(double x, double y, std::string_view content, Font font);

  [[nodiscard]] std::string finish(double width, double height, std::string_view title) const;

 private:
  std::string body_;
};

}  // namespace whowins::render
