#include "layout.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace whowins::cli {

std::size_t shown_width(std::string_view text) {
  std::size_t width = 0;
  bool in_code = false;
  for (const char c : text) {
    in_code |= c == '\x1B';
    width += in_code || is_utf8_continuation(c) ? 0U : 1U;
    in_code &= c != 'm';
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
