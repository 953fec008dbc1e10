#include "render/layout.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "render/style.hpp"

namespace whowins::render {
namespace {

std::string padding_for(std::string_view text, std::size_t width) {
  std::string padding(width - std::min(width, shown_width(text)), ' ');
  return padding;
}

}  // namespace

std::string padded_left(std::string_view text, std::size_t width) { return concat(padding_for(text, width), text); }
std::string padded_right(std::string_view text, std::size_t width) { return concat(text, padding_for(text, width)); }

std::string wrapped(std::string_view head, std::span<const std::string> pieces, std::string_view separator,
                    std::size_t indent) {
  std::string text(head);
  std::size_t column = shown_width(head);
  for (std::size_t k = 0; k < pieces.size(); ++k) {
    const std::size_t width = shown_width(pieces[k]);
    if (k > 0 && column + separator.size() + width >= kPageWidth) {
      text += concat(trimmed(separator), '\n', std::string(indent, ' '));
      column = indent;
    } else if (k > 0) {
      text += separator;
      column += separator.size();
    }

    text += pieces[k];
    column += width;
  }
  return text + '\n';
}

std::string paragraph(std::string_view text, std::size_t indent) {
  const std::vector<std::string_view> words = split(text, ' ');
  return wrapped(std::string(indent, ' '), std::vector<std::string>(words.begin(), words.end()), " ", indent);
}

std::string excerpt(std::string_view text) {
  // These leave room on a screen for the words around the excerpt.
  constexpr std::size_t kMostLines = 16;
  constexpr std::size_t kLongestLine = 400;

  if (trimmed(text).empty()) return "  (nothing)\n";
  if (text.ends_with('\n')) text.remove_suffix(1);

  std::string shown;
  for (std::size_t count = 0; count < kMostLines; ++count) {
    const std::size_t end = text.find('\n');
    std::string_view line = text.substr(0, end);
    if (line.ends_with('\r')) line.remove_suffix(1);
    const bool is_cut = line.size() > kLongestLine;
    shown += fmt::format("  {}{}\n", printable_lines(line.substr(0, kLongestLine)), is_cut ? " ..." : "");

    if (end == std::string_view::npos) return shown;
    text.remove_prefix(end + 1);
  }

  const auto lines_left = static_cast<UInt>(std::ranges::count(text, '\n')) + 1;
  return fmt::format("{}  ... and {}\n", shown, counted(lines_left, "more line"));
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
      const bool is_unused_column = widths[k] == 0 && row[k].empty();
      if (!is_unused_column) text += "  " + padded_right(row[k], widths[k]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace whowins::render
