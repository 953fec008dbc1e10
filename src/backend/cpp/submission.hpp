#pragma once

#include <string>

#include "game/rules.hpp"
#include "lang/check/program.hpp"

namespace whowins::cpp {

/// One C++17 file that reads a judge's input and prints what the claim answers. The program must have a claim, and
/// `traits` must be those of its rules. Throws an `Error` that shows the place if the claim needs the search.
std::string submission(const lang::Program& program, const game::Traits& traits);

}  // namespace whowins::cpp
