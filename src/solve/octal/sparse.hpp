#pragma once

#include "base/cpu.hpp"
#include "solve/octal/heaps_by_value.hpp"

namespace whowins::octal {

/// From here on, a split has at most one part in the block, and a part of up to a block is the smaller one.
inline constexpr std::size_t kFirstSparseHeap = 3 * kBlockHeaps;
static_assert(kFirstSparseHeap > 2 * kBlockHeaps + kMostDigits);

/// Appends from 1 to `most` values, and no more than a block. `by_value` must be up to date.
void extend_sparse(const HeapRules& rules, const HeapsByValue& by_value, Values& values, std::size_t most,
                   Kernel kernel, Meter& meter);

}  // namespace whowins::octal
