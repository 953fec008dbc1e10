#pragma once

#include "backend/vm/machine.hpp"

namespace whowins::vm {

/// Makes a tabulation for each way in which the positions of a machine's game may be a few integers. `position` is a
/// tuple of the parameters of `move`, and must outlive them.
game::Tabulations make_fused_searches(Machine& machine, const Type& position);

}  // namespace whowins::vm
