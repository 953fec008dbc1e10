#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace whowins::cli {

/// Splits a command at spaces, honouring quotes and backslashes as a shell does. Nothing else has a special meaning.
std::vector<std::string> command_words(std::string_view command);

}  // namespace whowins::cli
