// Paragraphs and columns of text for people. Widths count characters, and leave out the marks of styles.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace whowins::render {

/// A terminal opens at this width unless it is told otherwise.
inline constexpr std::size_t kPageWidth = 80;

/// Lists the pieces after `head`, with a separator between them. A line ends where the page is full, and after the last
/// piece. Every line but the first is indented.
std::string wrapped(std::string_view head, std::span<const std::string> pieces, std::string_view separator,
                    std::size_t indent);

/// Wraps a text at its spaces, with each line indented by `indent`.
std::string paragraph(std::string_view text, std::size_t indent = 0);

std::string padded_left(std::string_view text, std::size_t width);
std::string padded_right(std::string_view text, std::size_t width);

/// Shows a user's text in its own lines, indented, and cut down to a screenful.
std::string excerpt(std::string_view text);

using Rows = std::vector<std::vector<std::string>>;

/// Makes indented lines in which each column is as wide as its widest cell. A row's last cell widens nothing.
std::string columns(std::span<const std::vector<std::string>> rows);

}  // namespace whowins::render
