// Writes a heap game's proved period as a claim, so that it can be exported like any other.
#pragma once

#include <optional>
#include <string>

#include "base/meter.hpp"
#include "solve/octal/period.hpp"

namespace whowins::octal {

/// Rule-file text that defines claim() for a list of heaps of any size. `values` must reach the end of the first
/// period. Returns nothing if the table is too long to write out, and also too slow for a submission to compute.
std::optional<std::string> periodic_claim(const HeapRules& rules, const Values& values, const Period& period,
                                          Meter& meter);

}  // namespace whowins::octal
