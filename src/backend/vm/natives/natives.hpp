// The primitives that are too large for an instruction. Each takes the operands that lang/ir/primitives.hpp gives it.
#pragma once

#include "backend/vm/machine.hpp"

namespace whowins::vm::natives {

using Function = Int(Machine& machine, const Int* arguments, const NativeCall& call);

// numbers.cpp
Function abs, isqrt, is_prime, divisors, bit_count, bit_length, gcd, modular_power;
Function range_size, range_list, range_contains, range_item;

// sequences.cpp. Where items are compared, the call has their type.
Function slice, slice_string, concatenate, repeat, copy, sorted;
Function contains, count, index, least, greatest, sum, xor_of, mex;
Function extend, insert, pop, set_slice, erase_slice, reverse, sort;
/// Negative, 0 or positive, for two sequences of the call's type.
Function order;
/// 1 if they are not equal, and else 0.
Function differ;

// strings.cpp
Function concatenate_strings, chr, ord, characters, text_of, spaced_text, parse_int, bin, join;
Function has_part, count_parts, find, rfind, index_of_part, starts_with, ends_with;
Function strip, lstrip, rstrip, split_at, split_words;

// game.cpp
Function read, read_list, read_word, read_choice, read_permutation, read_edges, read_tree;
Function case_number, fail;

}  // namespace whowins::vm::natives
