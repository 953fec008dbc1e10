#include "render/style.hpp"

#include "base/text.hpp"

namespace whowins::render {
namespace {

// A mark is this byte and then a `Style`. No UTF-8 contains the byte, so a user's text cannot forge a mark.
constexpr char kStyleMark = '\xFF';
constexpr std::size_t kMarkLength = 2;

// Blue and yellow stay apart for colour-blind readers.
std::string_view ansi_code(Style style) {
  switch (style) {
    case Style::plain: return "\x1B[0m";
    case Style::bold: return "\x1B[1m";
    case Style::faint: return "\x1B[2m";
    case Style::error: return "\x1B[1;31m";
    case Style::alice: return "\x1B[1;34m";
    case Style::bob: return "\x1B[1;33m";
    case Style::draw: return "\x1B[1;35m";
  }
  return "";
}

Style style_of(Winner winner) {
  switch (winner) {
    case Winner::alice: return Style::alice;
    case Winner::bob: return Style::bob;
    case Winner::draw: return Style::draw;
  }
  return Style::plain;
}

std::string replace_marks(std::string_view text, std::string_view (*replacement)(Style)) {
  std::string shown;
  for (;;) {
    const std::size_t mark = text.find(kStyleMark);
    if (mark == std::string_view::npos || mark + kMarkLength > text.size()) return shown + printable_lines(text);

    shown += printable_lines(text.substr(0, mark));
    shown += replacement(static_cast<Style>(text[mark + 1]));
    text.remove_prefix(mark + kMarkLength);
  }
}

}  // namespace

std::string styled(Style style, std::string_view text) {
  return concat(kStyleMark, static_cast<char>(style), text, kStyleMark, static_cast<char>(Style::plain));
}

std::string coloured(std::optional<Winner> winner, std::string_view text) {
  return styled(winner ? style_of(*winner) : Style::faint, text);
}

bool has_styles(std::string_view text) { return text.find(kStyleMark) != std::string_view::npos; }

std::size_t shown_width(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == kStyleMark) {
      at += kMarkLength - 1;
    } else if (!is_utf8_continuation(text[at])) {
      ++width;
    }
  }
  return width;
}

std::string without_styles(std::string_view text) {
  return replace_marks(text, [](Style /*style*/) { return std::string_view(); });
}

std::string with_ansi_styles(std::string_view text) { return replace_marks(text, ansi_code); }

}  // namespace whowins::render
