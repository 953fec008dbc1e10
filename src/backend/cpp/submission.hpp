#pragma once

#include <string>

#include "lang/check/program.hpp"

namespace whowins::emit {

/// One C++17 file that reads a judge's input and prints what the claim answers. The program must have a claim. Throws
/// an `Error` that shows the place of anything that cannot be translated.
std::string submission(const lang::Program& program);

}  // namespace whowins::emit
