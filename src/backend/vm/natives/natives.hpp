// These are the primitives that are too large for an instruction. Each takes the operands that lang/ir/primitives.hpp
// gives it.
#pragma once

#include <array>
#include <utility>

#include "backend/vm/machine.hpp"

namespace whowins::vm::natives {

using Function = Int(Machine& machine, const Int* arguments, const NativeCall& call);

/// Returns the first `Count` arguments of a native, so that a structured binding can name them.
template <std::size_t Count>
[[gnu::always_inline]] inline std::array<Int, Count> take(const Int* arguments) {
  return [arguments]<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array{arguments[Index]...};
  }(std::make_index_sequence<Count>());
}

/// A native must return something, so one that only changes a list returns this.
inline constexpr Int kNoValue = 0;

// numbers.cpp
Function abs, isqrt, is_prime, divisors, bit_count, bit_length, gcd, modular_power, extended_add, extended_multiply;
Function range_size, range_list, range_contains, range_item;

// sequences.cpp. Where items are compared, the call has their type.
Function slice, slice_string, concatenate, repeat, copy, sorted;
Function contains, count, index, least, greatest, sum, xor_of, mex;
Function extend, insert, pop, set_slice, erase_slice, reverse, sort;
/// Returns a negative number, 0 or a positive number, for two sequences of the call's type.
Function order;
/// Returns 1 if they are not equal, and else 0.
Function differ;

// tables.cpp. The call has the type of the table.
Function make_set, make_dict, copy_table, keys, values, first_key, last_key, has_key, lookup, lookup_or;
Function add_member, set_entry, erase_key, clear_table, make_cache, remember, forget;
/// Takes a dict and a key that it lacks. Returns the closure that makes the default, or fails if it is no defaultdict.
Function factory_for;
/// Takes those two and the default, which it stores and returns.
Function set_default;
Function load_cell, store_cell;

// strings.cpp
Function concatenate_strings, chr, ord, characters, text_of, spaced_text, parse_int, bin, join;
Function has_part, count_parts, find, rfind, index_of_part, starts_with, ends_with;
Function strip, lstrip, rstrip, split_at, split_words;

// game.cpp
Function read, read_list, read_word, read_choice, read_permutation, read_edges, read_tree;
Function limit_sum, endless, case_number, fail;

}  // namespace whowins::vm::natives
