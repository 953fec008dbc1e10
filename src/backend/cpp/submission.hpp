#pragma once

#include <string>

#include "backend/cpp/submitted.hpp"
#include "game/rules.hpp"
#include "lang/check/program.hpp"

namespace whowins::cpp {

/// One C++17 file that reads a judge's input and prints what the claim or the search answers. `traits` must be those of
/// the program's rules. Throws an `Error` that shows the place if a claim needs the search.
std::string submission(const lang::Program& program, const game::Traits& traits, Approach approach);

}  // namespace whowins::cpp
