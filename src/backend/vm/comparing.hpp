// Equality, order and hashing of values. Both operands of a comparison have the shape of the one type that it is given.
#pragma once

#include "backend/vm/values.hpp"

namespace whowins::vm {

bool equal(Int a, Int b, const Type& type, Meter& meter);

/// Returns a negative number, 0 or a positive number, by Python's order. It fails where that has to place None.
int compare(Int a, Int b, const Type& type, Meter& meter);
/// The same for any two members of a set. None comes first, and frozensets are ordered as lists of their members.
int compare_members(Int a, Int b, const Type& type, Meter& meter);

/// The type must be one that a key can have.
UInt hash_of(Int key, const Type& type, Meter& meter);

}  // namespace whowins::vm
