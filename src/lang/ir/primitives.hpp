// The operations that every back end must provide. All else in the language is lowered to these.
#pragma once

#include <cstdint>

#include "base/integers.hpp"

namespace whowins::ir {

/// Where an int may be infinite, it is stored as this or its negation, so that it compares and sorts as it should.
inline constexpr Int kInfinite = kIntMax;
/// Where an int may be None, it is stored as this. It is an arbitrary one that no real computation gives.
inline constexpr Int kNoInt = -0x7FFF'FFFF'4E6F'6E65;

/// What running some code may do beside giving a value or failing.
struct Effects {
  /// It may change a list, a set, a dict, a cell or an iterator.
  bool changes_lists = false;
  bool reads_input = false;
  /// It sets the turn, scores, or ends the game or the input.
  bool changes_game = false;
  bool chooses = false;
  /// It rejects a move, an answer or an input.
  bool rejects = false;
  /// It asks the search, or tells the engine something else that a submission has no use for.
  bool needs_engine = false;

  [[nodiscard]] constexpr bool any() const { return *this != Effects(); }
  [[nodiscard]] constexpr bool overlap(const Effects& other) const {
    return (changes_lists && other.changes_lists) || (reads_input && other.reads_input) ||
           (changes_game && other.changes_game) || (chooses && other.chooses) || (rejects && other.rejects) ||
           (needs_engine && other.needs_engine);
  }
  constexpr bool operator==(const Effects& other) const = default;

  constexpr Effects& operator|=(const Effects& other) {
    changes_lists |= other.changes_lists;
    reads_input |= other.reads_input;
    changes_game |= other.changes_game;
    chooses |= other.chooses;
    rejects |= other.rejects;
    needs_engine |= other.needs_engine;
    return *this;
  }
};

/// Each does what the Python in its comment does, and fails where that would or where an int leaves 64 bits. A
/// *sequence* is a list, a string, or a tuple whose items have one type. The items of a string are code points. A
/// *table* is a set or a dict. No operand is None or infinite, unless it is only stored, printed or compared.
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
  extended_add,  // Either may be infinite, here and in the next.
  extended_multiply,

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

  // The second operand of the two checks is a constant set of sentinels. Both give their first.
  is_none,
  checked,     // fails if the value is one of those sentinels
  unreserved,  // fails if an int that has just been made would pass for one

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

  make_set,    // set(list_or_tuple), or set() without an operand
  make_dict,   // {}, or defaultdict(factory) with an operand
  copy_table,  // table.copy()
  table_size,  // len(table)
  keys,        // list(table), in ascending order for a set
  values,      // list(dict.values())
  first_key,   // next(iter(table)), which is known to exist
  last_key,    // next(reversed(dict)), likewise
  has_key,     // table.__contains__(key)
  lookup,      // dict[key], without any default
  lookup_or,   // dict.get(key, default)

  // These change the table that is their first operand.
  lookup_or_make,  // defaultdict[key]
  add_member,      // set.add(x)
  set_entry,       // dict[key] = value
  erase_key,       // removes the key if it is there
  clear_table,     // table.clear()

  // A cache is a dict that lasts beyond the move which fills it.
  make_cache,
  remember,  // cache[key] = result, which it also gives
  forget,    // cache.clear()

  make_cell,
  load_cell,   // fails if nothing has been stored
  store_cell,  // of a cell and a value
  call_value,  // function(*arguments)
  advance,     // runs an iterator up to its next item, and says whether there was one
  current,     // that item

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
  limit_sum,
  endless,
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
  fail,           // an error, with a cause, a hint and perhaps the value whose use it prevents

  // The lowering makes none of these. They come from `offer_moves` and `unfold_choices`, which the machine does
  // without.
  offer,          // gives the search a move, and says whether it wants no more; see `OfferPart`
  points_scored,  // by the move so far
  next_mover,     // as the move has left it so far
  next_way,       // the condition of a loop that runs its body once for each way through the choices in it
  undo_item,      // list[index] gets its present value back when the block ends
  undo_all,       // so does all that the operand holds, at any depth
};

/// Those of the code that it may run are not included.
Effects effects_of(Primitive primitive);

/// Whether it runs a function of the rules, which may then do anything that a call can.
constexpr bool runs_rules(Primitive primitive) {
  return primitive == Primitive::call_value || primitive == Primitive::advance ||
         primitive == Primitive::lookup_or_make;
}

}  // namespace whowins::ir
