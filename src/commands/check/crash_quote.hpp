#pragma once

#include <string>
#include <string_view>

namespace whowins::commands::check {

/// From what a crashed program wrote to standard error, the lines that name the cause, or else its last few. They are
/// indented and safe to print, with no final line end.
std::string crash_quote(std::string_view errors);

}  // namespace whowins::commands::check
