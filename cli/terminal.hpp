// What depends on whether a stream is a terminal: colour, and the line of progress.
#pragma once

#include <string>
#include <string_view>

namespace whowins::cli {

/// Each value is the stream's file descriptor.
enum class Stream { in = 0, out = 1, err = 2 };

bool is_terminal(Stream stream);

/// Makes text for people ready for a stream. Control characters are spelt out. Styles become colour, unless the stream
/// is no terminal or colour is unwanted.
std::string displayed(Stream stream, std::string_view text);

/// Says whether standard error is a terminal on which a line can be redrawn.
bool can_show_progress();

/// Replaces the line of progress on standard error.
void show_progress(std::string_view line);

/// Removes the line of progress, if one shows. This is safe in a signal handler.
void erase_progress();

}  // namespace whowins::cli
