#pragma once

#include <span>

#include "command.hpp"
#include "output.hpp"

namespace whowins::cli {

/// Runs the command that the words name, or writes the help or the version. The program's own name is not among them.
Exit dispatch(std::span<const char* const> words, Output& output);

}  // namespace whowins::cli
