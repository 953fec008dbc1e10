#pragma once

#include <vector>

#include "solve/octal/code.hpp"
#include "solve/octal/values.hpp"

namespace whowins::octal {

/// The values of the first `count` heaps, straight from the definition: the twin that tests compare the engine with.
std::vector<GrundyValue> plain_values(const HeapRules& rules, std::size_t count);

}  // namespace whowins::octal
