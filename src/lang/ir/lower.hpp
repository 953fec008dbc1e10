#pragma once

#include "lang/check/program.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// If the claim names variables of `start`, this decides what `start` returns.
enum class Purpose : std::uint8_t {
  everything,    // a pair of the position and a tuple of those variables
  claim_alone,   // that tuple
  search_alone,  // the position
};

/// Lowers every function. Throws an `Error` that shows the place if loops and conditions nest too deep.
Program lower(const lang::Program& checked, Purpose purpose);

}  // namespace whowins::ir
