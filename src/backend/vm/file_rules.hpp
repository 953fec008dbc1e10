#pragma once

#include "backend/vm/bytecode.hpp"
#include "game/rules.hpp"

namespace whowins::vm {

/// The rules of a compiled file. Computes the file's constants, within the meter's limits.
std::unique_ptr<game::Rules> make_rules(std::shared_ptr<const Bytecode> code, Meter& meter);

}  // namespace whowins::vm
