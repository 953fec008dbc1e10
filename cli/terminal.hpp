// Colour, the line of progress, and what of a text may reach a terminal.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <whowins/winner.hpp>

namespace whowins::cli {

enum class Stream { in, out, err };

bool is_terminal(Stream stream);

enum class Style { bold, faint, error, alice, bob, draw };

/// Starts and ends a style inside a text, with one more byte after it. No UTF-8 has it, so a user's text cannot.
inline constexpr char kStyleMark = '\xFF';

/// `text` between the marks of a style.
std::string styled(Style style, std::string_view text);

/// Text for people as it is written to a stream. Control characters are spelt out. Styles become colour, unless the
/// stream is no terminal or colour is unwanted.
std::string displayed(Stream stream, std::string_view text);

/// `text` in the colour of a winner. An unknown one is faint.
std::string coloured(std::optional<Winner> winner, std::string_view text);

/// Whether standard error is a terminal on which a line can be redrawn.
bool can_show_progress();
/// Replaces the line of progress there.
void show_progress(std::string_view line);
/// Safe in a signal handler.
void erase_progress();

}  // namespace whowins::cli
