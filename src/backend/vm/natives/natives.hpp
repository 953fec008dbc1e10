// The operations that are too large for an instruction. The comments give their arguments.
#pragma once

#include "backend/vm/machine.hpp"

namespace whowins::vm::natives {

using Function = Int(Machine& machine, const Int* x, const NativeCall& call);

/// Set in a call's `detail` for each bound that a slice has, and for one of a string.
inline constexpr Int kHasStart = 1;
inline constexpr Int kHasStop = 2;
inline constexpr Int kOfString = 4;
/// The `detail` of `strip`.
inline constexpr Int kLeft = 1;
inline constexpr Int kRight = 2;

// sequences.cpp. The type is that of the elements, or for `order` and `same` that of the operands.
Function order, same;                   // a, b
Function concatenate;                   // a, b
Function repeat;                        // sequence, times
Function slice;                         // sequence, start, stop, step
Function assign_slice;                  // list, start, stop, step, new items
Function delete_slice;                  // list, start, stop, step
Function copy;                          // sequence
Function range_to_list, last_of_range;  // first, count, step
Function range_contains;                // first, count, step, value
Function contains;                      // sequence, value
Function count, index;                  // sequence, value, start, end
Function extreme;                       // sequence, default; the detail is the direction, doubled if there is a default
Function sum, xor_of, mex;              // sequence
Function extend;                        // list, sequence
Function repeat_in_place;               // list, times
Function insert;                        // list, index, value
Function pop;                           // list, index
Function remove;                        // list, value
Function reverse;                       // list
Function sort, sorted;                  // sequence, reverse

// strings.cpp
Function append_string;  // a, b
Function characters;     // string
Function text_of;        // a value of the type
Function answer_text;    // the same, with the elements of a sequence joined by spaces
Function join;           // separator, strings
Function has_substring;  // string, part
Function count_parts;    // string, part, start, end
Function find;           // the same; the detail is the direction, doubled if it must be found
Function has_end;        // the same; the detail is the direction in which it looks from an end
Function strip;          // string, characters or 0
Function replace;        // string, old, new, count
Function split;          // string, separator or 0, most splits
Function to_int;         // string, base
Function bin, chr, ord;  // value

// numbers.cpp
Function abs, isqrt, is_prime, divisors, bit_count, bit_length;  // n
Function gcd;                                                    // a, b
Function pow;                                                    // base, exponent, modulus

// reads.cpp: the arguments of the built-ins. The detail is the offset at which the call ends.
Function read, read_list, read_word, read_choice, read_permutation, read_edges, read_tree;
Function note_layout;  // none; the detail is a game::Layout
Function case_number;  // none

}  // namespace whowins::vm::natives
