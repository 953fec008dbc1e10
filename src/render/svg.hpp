#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace whowins::render {

/// Returns the first of 1, 2, 5, 10, 20 and so on that is `least` or more. `least` is at most 5 * 10^18.
std::int64_t tick_step(std::int64_t least);

/// A picture on a white page. Lengths are in pixels, from the top left. Any text is safe to put into it.
class Svg {
 public:
  enum class Anchor { start, middle, end };

  struct Font {
    Anchor anchor = Anchor::start;
    int size = 12;
    /// Upright text reads from the bottom up.
    bool is_upright = false;
  };

  struct Pen {
    std::string_view colour = "#444";
    int width = 1;
    bool is_dashed = false;
  };

  void rectangle(double x, double y, double width, double height, std::string_view fill);
  void frame(double x, double y, double width, double height);
  void line(double x1, double y1, double x2, double y2, const Pen& pen);
  void line(double x1, double y1, double x2, double y2);
  /// Draws SVG path data with round ends, so that a stroke of no length is a dot. Its origin is at `x` and `y`.
  void strokes(double x, double y, std::string_view path, const Pen& pen);
  void text(double x, double y, std::string_view content, const Font& font);

  [[nodiscard]] std::string finish(double width, double height, std::string_view title) const;

 private:
  std::string body_;
};

}  // namespace whowins::render
