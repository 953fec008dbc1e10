#pragma once

#include "backend/vm/machine.hpp"

namespace whowins::vm {

/// What the algorithms need to know of a file, from its program and from the constants that the machine has computed.
game::Traits traits_of(const Machine& machine);

}  // namespace whowins::vm
