// Text for people: paragraphs and columns.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace whowins::cli {

inline constexpr std::size_t kPageWidth = 80;

/// The pieces after `head`, with a separator between them and line ends where the page is full, and after the last.
std::string wrapped(std::string_view head, std::span<const std::string> pieces, std::string_view separator,
                    std::size_t indent);
std::string paragraph(std::string_view text);

/// In characters, without the marks of styles.
std::size_t shown_width(std::string_view text);
std::string padded_left(std::string_view text, std::size_t width);

/// A user's text in its own lines, indented, and cut down to a screenful.
std::string excerpt(std::string_view text);

/// Indented lines with each column as wide as its widest cell. A row's last cell widens nothing.
std::string columns(std::span<const std::vector<std::string>> rows);

}  // namespace whowins::cli
