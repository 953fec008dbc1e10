// Text for people may carry styles. They travel inside the string as marks, so that it can be joined and wrapped like
// any other, and the front end resolves them last, when it knows what its screen can show.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <whowins/winner.hpp>

namespace whowins::render {

/// Each value is the byte that stands for the style in a mark.
enum class Style : char { plain = '0', bold, faint, error, alice, bob, draw };

/// Puts `text` between the marks of a style. Styles do not nest.
std::string styled(Style style, std::string_view text);

/// Gives `text` the colour of a winner. An unknown winner is faint.
std::string coloured(std::optional<Winner> winner, std::string_view text);

bool has_styles(std::string_view text);

/// Counts the characters of a text, without its marks.
std::size_t shown_width(std::string_view text);

/// These two make styled text ready to show: they drop its marks or turn them into a terminal's escape codes, and they
/// spell out its control characters.
std::string without_styles(std::string_view text);
std::string with_ansi_styles(std::string_view text);

}  // namespace whowins::render
