// The operations that every back end must provide. All else in the language is lowered to these.
#pragma once

#include <cstdint>

namespace whowins::ir {

/// What running some code may do beside giving a value or failing.
struct Effects {
  bool changes_lists = false;
  bool reads_input = false;
  /// It sets the turn, scores, or ends the game or the input.
  bool changes_game = false;
  /// It chooses, rejects, searches or ends a line of a written input, none of which a submission does.
  bool guides_search = false;

  [[nodiscard]] constexpr bool any() const { return changes_lists || reads_input || changes_game || guides_search; }
  constexpr bool operator==(const Effects& other) const = default;

  constexpr Effects& operator|=(const Effects& other) {
    changes_lists |= other.changes_lists;
    reads_input |= other.reads_input;
    changes_game |= other.changes_game;
    guides_search |= other.guides_search;
    return *this;
  }
};

/// Each does what the Python in its comment does, and fails where that would or where an int leaves 64 bits. A
/// *sequence* is a list, a string, or a tuple whose items have one type. The items of a string are code points.
enum class Primitive : std::uint8_t {
  // On two ints.
  add,
  subtract,
  multiply,
  floor_divide,
  modulo,
  power,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  minimum,
  maximum,
  gcd,

  // On one int.
  negate,
  invert,
  abs,
  isqrt,
  is_prime,
  divisors,
  bit_count,
  bit_length,

  modular_power,  // pow(base, exponent, modulus)
  logical_not,    // of a bool

  // On two values of like type.
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,

  range_size,      // len(range(start, stop, step))
  range_list,      // list(range(start, stop, step))
  range_contains,  // x in range(start, stop, step)
  range_item,      // start + index * step, which is known to fit although the product may not

  make_list,
  make_tuple,
  field,         // tuple[index], with a constant index from 0 that is known to exist
  length,        // len(sequence)
  element,       // sequence[index]
  check_length,  // fails unless len(sequence) is the constant
  slice,         // list_or_string[start:stop:step]
  concatenate,   // list_or_string + other
  repeat,        // list_or_string * times
  copy,          // list(list_or_tuple)
  sorted,        // sorted(list_or_tuple, reverse=descending)
  contains,      // list_or_tuple.__contains__(x)
  count,         // list_or_tuple.count(x)
  index,         // list_or_tuple.index(x, start, end)
  least,         // min(list_or_tuple)
  greatest,      // max(list_or_tuple)
  sum,           // of a list or tuple of ints, as are the next two
  xor_of,
  mex,

  // These change the list that is their first operand.
  collect,      // list.append(x), while the list is being built and nothing else can reach it
  append,       // list.append(x)
  set_element,  // list[index] = x
  extend,       // list.extend(list_or_tuple)
  insert,       // list.insert(index, x)
  pop,          // list.pop(index)
  set_slice,    // list[start:stop:step] = list_or_tuple
  erase_slice,  // del list[start:stop:step]
  reverse,      // list.reverse()
  sort,         // list.sort(reverse=descending)

  character,      // chr(code), for a code that comes from a string
  chr,            // chr(code)
  ord,            // ord(string)
  characters,     // list(string)
  text_of,        // str(x), where the type of the operand tells a bool from an int
  spaced_text,    // " ".join(str(x) for x in list)
  parse_int,      // int(string, base)
  bin,            // bin(x)
  join,           // separator.join(list_or_tuple)
  has_part,       // string.__contains__(part)
  count_parts,    // string.count(part, start, end)
  find,           // string.find(part, start, end)
  rfind,          // string.rfind(part, start, end)
  index_of_part,  // string.index(part, start, end)
  starts_with,    // string.startswith(part, start, end)
  ends_with,      // string.endswith(part, start, end)
  strip,          // string.strip(), or string.strip(characters)
  lstrip,         // the same on the left
  rstrip,         // the same on the right
  split_at,       // string.split(separator, most)
  split_words,    // string.split(None, most)

  // These take the arguments of the built-ins with their names.
  read,
  read_list,
  read_word,
  read_choice,
  read_permutation,
  read_edges,
  read_tree,
  end_line,
  stop,
  set_turn,
  score,
  finish,
  turn,
  case_number,

  value_of,       // value_of(*position, mover=mover)
  choose_item,    // choose(list_or_tuple)
  choose_number,  // choose(range(start, stop, step))
  reject,         // require(False)
  fail,           // an error, with a literal cause and a literal hint
};

Effects effects_of(Primitive primitive);

}  // namespace whowins::ir
