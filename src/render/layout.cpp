#include "render/layout.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "terminal.hpp"

namespace whowins::cli {

std::size_t shown_width(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == kStyleMark) {
      ++at;
    } else if (!is_utf8_continuation(text[at])) {
      ++width;
    }
  }
  return width;
}

std::string padded_left(std::string_view text, std::size_t width) {
  return concat(std::string(width - std::min(width, shown_width(text)), ' '), text);
}

std::string wrapped(std::string_view head, std::span<const std::string> pieces, std::string_view separator,
                    std::size_t indent) {
  std::string text(head);
  std::size_t column = shown_width(head);
  for (const std::string& piece : pieces) {
    const bool is_first = &piece == pieces.data();
    const bool fits = is_first || column + separator.size() + shown_width(piece) < kPageWidth;
    text += is_first ? "" : fits ? std::string(separator) : concat(trimmed(separator), '\n', std::string(indent, ' '));
    column = (!fits ? indent : column + (is_first ? 0 : separator.size())) + shown_width(piece);
    text += piece;
  }
  return text + '\n';
}

std::string paragraph(std::string_view text) {
  const std::vector<std::string_view> words = split(text, ' ');
  return wrapped("", std::vector<std::string>(words.begin(), words.end()), " ", 0);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kMostLines = 16;
  constexpr std::size_t kLongestLine = 400;
  if (trimmed(text).empty()) return "  (nothing)\n";
  if (text.ends_with('\n')) text.remove_suffix(1);

  std::string shown;
  for (std::size_t lines = 0, end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    if (++lines > kMostLines) {
      const auto rest = static_cast<UInt>(std::ranges::count(text, '\n')) + 1;
      return concat(shown, "  ... and ", counted(rest, "more line"), '\n');
    }
    end = text.find('\n');
    std::string_view line = text.substr(0, end);
    if (line.ends_with('\r')) line.remove_suffix(1);
    shown +=
        concat("  ", printable_lines(line.substr(0, kLongestLine)), line.size() > kLongestLine ? " ..." : "", '\n');
  }
  return shown;
}

std::string columns(std::span<const std::vector<std::string>> rows) {
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t k = 0; k + 1 < row.size(); ++k) widths[k] = std::max(widths[k], shown_width(row[k]));
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t k = 0; k < row.size(); ++k) {
      if (widths[k] == 0 && row[k].empty()) continue;
      text += concat("  ", row[k], std::string(widths[k] - std::min(widths[k], shown_width(row[k])), ' '));
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace whowins::cli
