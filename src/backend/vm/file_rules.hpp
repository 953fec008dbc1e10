#pragma once

#include "backend/vm/bytecode.hpp"
#include "game/rules.hpp"

namespace whowins::vm {

/// What is known of a file whose position is a list of heaps. The solver serves as the claim of a file that has none.
struct KnownHeaps {
  std::unique_ptr<game::HeapSolver> solver;
  bool replaces_search = false;
};

/// The rules of a compiled file. Computes the file's constants, within the meter's limits.
std::unique_ptr<game::Rules> make_rules(std::shared_ptr<const Bytecode> code, Meter& meter, KnownHeaps known = {});

}  // namespace whowins::vm
