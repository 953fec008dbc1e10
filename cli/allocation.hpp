#pragma once

#include <cstdint>

namespace whowins::cli {

/// From now on all that the process allocates counts against this limit, where 0 stands for the default. An allocation
/// that would go well past it throws an `OutOfMemory`. No other thread may be at work.
void limit_allocations(std::uint64_t max_memory);

}  // namespace whowins::cli
