#include "lang/ir/primitives.hpp"

namespace whowins::ir {

Effects effects_of(Primitive primitive) {
  using enum Primitive;
  // clang-format off
  switch (primitive) {
    case append: case set_element: case extend: case insert: case pop: case set_slice: case erase_slice: case reverse:
    case sort: case lookup_or_make: case add_member: case set_entry: case erase_key: case clear_table: case forget:
    case store_cell: case advance:
      return {.changes_lists = true};

    case read: case read_list: case read_word: case read_choice: case read_permutation: case read_edges: case read_tree:
      return {.reads_input = true};

    case stop: case set_turn: case score: case finish:
    case offer: case next_way: case undo_item: case undo_all:
      return {.changes_game = true};

    case choose_item: case choose_number:
      return {.chooses = true};

    case reject:
      return {.rejects = true};

    case end_line: case limit_sum: case endless: case value_of:
      return {.needs_engine = true};

    // No other code can see the list that `collect` changes, and it does not matter which of two errors comes first.
    // Nor can the rules tell whether a result has been remembered, unless by effects that its function has anyway.
    case collect: case fail: case remember:

    case extended_add: case extended_multiply: case is_none: case checked: case unreserved:
    case make_set: case make_dict: case copy_table: case table_size: case keys: case values: case first_key:
    case last_key: case has_key: case lookup: case lookup_or: case make_cache:
    case make_cell: case load_cell: case call_value: case current:

    case add: case subtract: case multiply: case floor_divide: case modulo: case power: case bit_and: case bit_or:
    case bit_xor: case shift_left: case shift_right: case minimum: case maximum: case gcd: case negate: case invert:
    case abs: case isqrt: case is_prime: case divisors: case bit_count: case bit_length: case modular_power:
    case logical_not: case equal: case not_equal: case less: case less_equal: case greater: case greater_equal:
    case range_size: case range_list: case range_contains: case range_item:
    case make_list: case make_tuple: case field: case length: case element: case check_length: case slice:
    case concatenate: case repeat: case copy: case sorted: case contains: case count: case index: case least:
    case greatest: case sum: case xor_of: case mex:
    case character: case chr: case ord: case characters: case text_of: case spaced_text: case parse_int: case bin:
    case join: case has_part: case count_parts: case find: case rfind: case index_of_part: case starts_with:
    case ends_with: case strip: case lstrip: case rstrip: case split_at: case split_words:
    case turn: case case_number: case points_scored: case next_mover:
      break;
  }
  // clang-format on
  return {};
}

}  // namespace whowins::ir
