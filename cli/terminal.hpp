// Colour, the line of progress, and Ctrl-C.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <whowins/winner.hpp>

namespace whowins::cli {

enum class Stream { in, out, err };

bool is_terminal(Stream stream);

enum class Style { bold, faint, error, alice, bob, draw };

/// `text`, in colour if the stream is a terminal and NO_COLOR is not set.
std::string styled(Stream stream, Style style, std::string_view text);

/// `text` for standard output, in the colour of a winner. An unknown one is faint.
std::string coloured(std::optional<Winner> winner, std::string_view text);

/// Replaces the line of progress on standard error, which must be a terminal.
void show_progress(std::string_view line);
/// Safe in a signal handler.
void erase_progress();

/// Makes Ctrl-C tidy up before it ends the process, and a closed pipe a failed write rather than a signal.
void handle_signals();

}  // namespace whowins::cli
