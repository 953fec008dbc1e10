#pragma once

#include "base/cpu.hpp"
#include "base/meter.hpp"
#include "solve/octal/code.hpp"
#include "solve/octal/values.hpp"

namespace whowins::octal {

/// Appends from 1 to `most` values, a heap at a time. It needs no value to be rare. `values` must hold heap 0.
void extend_dense(const HeapRules& rules, Values& values, std::size_t most, Kernel kernel, Meter& meter);

}  // namespace whowins::octal
