// These operations work on whole values. A value does not say what it is, so each takes its type.
#pragma once

#include <string>
#include <unordered_set>

#include "backend/vm/heap.hpp"
#include "game/value.hpp"
#include "lang/check/types.hpp"
#include "lang/ir/primitives.hpp"

namespace whowins::vm {

using lang::Type;
using lang::TypeKind;

/// None is this word in every type, and no object has it as its address.
inline constexpr Int kNone = ir::kNoInt;

/// Says whether `kNone` stands for None in this type, and not for an int.
inline bool meets_none(const Type& type) { return (type.reserves & lang::kNone) != 0; }
inline bool is_none(Int value, const Type& type) { return value == kNone && meets_none(type); }

/// Says whether the order of its values is that of their words.
inline bool is_plain_number(const Type& type) { return type.is(TypeKind::number) && !meets_none(type); }

/// Says whether it is a string or a list of numbers, whose items can be handled in bulk.
inline bool holds_only_numbers(const Type& type) {
  return (type.is(TypeKind::list) && is_plain_number(*type.items[0])) || type.is(TypeKind::string);
}

/// Says whether it is a number, a string or a tuple of such. No value of it can change, and any can be hashed.
bool is_plain_data(const Type& type);

// For the next three, a set and a dict count as lists.

/// Makes a copy in which no two places share a list.
Int deep_copy(Int value, const Type& type, Heap& heap);
/// Makes every list inside a value unchangeable.
void freeze(Int value, const Type& type);
/// Says whether the value holds a list that is frozen or in `seen`, and adds its lists to `seen`.
bool shares_a_list(Int value, const Type& type, std::pmr::unordered_set<Int>& seen);

/// Converts a value of the machine to one that the library hands out.
Value to_value(Int value, const Type& type, Meter& meter);
/// Returns what Python's `str` would.
std::string to_text(Int value, const Type& type, Meter& meter);
std::string utf8_of(Int string);
Int make_string(std::string_view utf8, Heap& heap);
/// Returns the string of one character.
Int character(Int code, Heap& heap);

}  // namespace whowins::vm
