// This is the loop that runs instructions. It is in a header so that a search can be compiled into it, and need not
// leave it between two moves.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "backend/vm/arithmetic.hpp"
#include "backend/vm/choices.hpp"
#include "backend/vm/machine.hpp"

namespace whowins::vm {

// These are out of line, so that the loop stays small.
[[noreturn]] void throw_bad_length(Int wanted, std::size_t size);
[[noreturn]] void throw_unset_variable();
[[noreturn]] void throw_runaway_recursion();
[[noreturn]] void throw_bad_player(Int value);

inline game::Player player_from(Int value) {
  if (value != game::kAlice && value != game::kBob) throw_bad_player(value);
  return static_cast<game::Player>(value);
}

[[gnu::always_inline]] inline void Machine::count_step(const Int* registers) {
  if (meter_.tick() || heap_.wants_collection()) [[unlikely]] {
    check_and_collect(registers);
  }
}

// Returns the registers of the function that an instruction calls.
[[gnu::always_inline]] inline Int* Machine::push_frame(Int* registers, const Instruction* caller) {
  count_step(registers);
  if (++depth_ > kDeepestCalls) throw_runaway_recursion();
  Int* frame = registers + caller->b;
  if (frame > last_frame_) [[unlikely]] {
    frame = make_room_at(frame_of(frame));
  }
  frame[-kLinkRegisters] = static_cast<Int>(index_of(*caller));
  return frame;
}

[[gnu::always_inline]] inline void start_range(Int* range) {
  range[kRangeCount] = static_cast<Int>(checked_range_length(range[kRangeNext], range[kRangeCount], range[kRangeStep]));
}

// These two return false at the end of a range or a sequence, and otherwise go one further.
[[gnu::always_inline]] inline bool takes_number(Int* range, Int& number) {
  if (range[kRangeCount] == 0) return false;
  number = range[kRangeNext];
  range[kRangeNext] = number_in_range(range[kRangeNext], 1, range[kRangeStep]);
  // The count is unsigned, as a range may have more numbers than an Int can count.
  range[kRangeCount] = static_cast<Int>(static_cast<UInt>(range[kRangeCount]) - 1);
  return true;
}

[[gnu::always_inline]] inline bool takes_element(Int* walk, Int& element) {
  if (walk[kNextIndex] >= sequence(*walk).size) return false;
  element = sequence(*walk).items[walk[kNextIndex]++];
  return true;
}

// The address of a label is an extension that GCC and Clang share.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
// Each instruction has a label, and the compiler gives each a copy of the jump to the next one. That takes half the
// time of a `switch`. It is all one function so that `at` and `r`, the registers of the current frame, stay in the
// processor's own.
// NOLINTBEGIN(readability-function-*, *-avoid-goto)
template <Results How, class Visit>
void Machine::explore(const Instruction* at, Visit visit) {
  // These are in the order of `Op`.
  // clang-format off
  static const std::array labels{
      &&move, &&constant, &&literal, &&load_global, &&store_global, &&add, &&subtract, &&multiply, &&floor_divide,
      &&modulo, &&power, &&bit_and, &&bit_or, &&bit_xor, &&shift_left, &&shift_right, &&minimum, &&maximum,
      &&add_number, &&negate, &&invert, &&checked, &&unreserved, &&jump, &&loop, &&loop_counting, &&jump_equal,
      &&jump_not_equal, &&jump_less, &&jump_less_equal, &&jump_past_end, &&jump_equal_number, &&jump_not_equal_number,
      &&jump_less_number, &&jump_less_equal_number, &&jump_greater_number, &&jump_greater_equal_number, &&make,
      &&make_result, &&length, &&element, &&field, &&character, &&set_element, &&append, &&check_length,
      &&start_range, &&next_number, &&next_element, &&call, &&call_closure, &&return_value, &&native, &&make_iterator,
      &&resume, &&suspend, &&exhaust, &&choose_number, &&choose_element, &&reject, &&finish, &&stop, &&note_layout,
      &&score, &&set_turn, &&turn, &&value_of};
  // clang-format on
  static_assert(labels.size() == kOps);

  Int* r = arguments();
  Outcome outcome;
  depth_ = 0;
  try {
    for (;; ++at) {
      goto* labels[static_cast<std::size_t>(at->op)];

      // clang-format off
    move: r[at->a] = r[at->b]; continue;
    constant: r[at->a] = Int{at->c} << 32 | static_cast<std::uint32_t>(at->b); continue;
    literal: r[at->a] = literals_[static_cast<std::size_t>(at->b)]; continue;
    load_global:
      if (!global_is_set[static_cast<std::size_t>(at->b)]) throw_unset_variable();
      r[at->a] = globals[static_cast<std::size_t>(at->b)];
      continue;
    store_global:
      globals[static_cast<std::size_t>(at->b)] = r[at->a];
      global_is_set[static_cast<std::size_t>(at->b)] = true;
      continue;

    add: r[at->a] = checked_add(r[at->b], r[at->c]); continue;
    subtract: r[at->a] = checked_subtract(r[at->b], r[at->c]); continue;
    multiply: r[at->a] = checked_multiply(r[at->b], r[at->c]); continue;
    floor_divide: r[at->a] = checked_quotient(r[at->b], r[at->c]); continue;
    modulo: r[at->a] = checked_remainder(r[at->b], r[at->c]); continue;
    power: r[at->a] = checked_power(r[at->b], r[at->c]); continue;
    bit_and: r[at->a] = r[at->b] & r[at->c]; continue;
    bit_or: r[at->a] = r[at->b] | r[at->c]; continue;
    bit_xor: r[at->a] = r[at->b] ^ r[at->c]; continue;
    shift_left: r[at->a] = checked_shift_left(r[at->b], r[at->c]); continue;
    shift_right: r[at->a] = checked_shift_right(r[at->b], r[at->c]); continue;
    minimum: r[at->a] = std::min(r[at->b], r[at->c]); continue;
    maximum: r[at->a] = std::max(r[at->b], r[at->c]); continue;
    add_number: r[at->a] = checked_add(r[at->b], at->c); continue;
    negate: r[at->a] = checked_subtract(0, r[at->b]); continue;
    invert: r[at->a] = ~r[at->b]; continue;
    checked:
      r[at->a] = may_be_sentinel(r[at->b]) ? checked(r[at->b], static_cast<lang::Classes>(at->c)) : r[at->b];
      continue;
    unreserved:
      r[at->a] = may_be_sentinel(r[at->b]) ? unreserved(r[at->b], static_cast<lang::Classes>(at->c)) : r[at->b];
      continue;

    loop_counting: ++r[at->a];  // and on to the next two
    loop: count_step(r);
    jump: at += at->c; continue;
    jump_equal: if (r[at->a] == r[at->b]) goto jump; continue;
    jump_not_equal: if (r[at->a] != r[at->b]) goto jump; continue;
    jump_less: if (r[at->a] < r[at->b]) goto jump; continue;
    jump_less_equal: if (r[at->a] <= r[at->b]) goto jump; continue;
    jump_past_end: if (r[at->a] >= sequence(r[at->b]).size) goto jump; continue;
    jump_equal_number: if (r[at->a] == at->b) goto jump; continue;
    jump_not_equal_number: if (r[at->a] != at->b) goto jump; continue;
    jump_less_number: if (r[at->a] < at->b) goto jump; continue;
    jump_less_equal_number: if (r[at->a] <= at->b) goto jump; continue;
    jump_greater_number: if (r[at->a] > at->b) goto jump; continue;
    jump_greater_equal_number: if (r[at->a] >= at->b) goto jump; continue;

    make_result:
      if (How == Results::made || depth_ > 0) goto make;
      result_.items = r + at->b;
      result_.size = static_cast<std::uint32_t>(at->c);
      outcome = {Ending::returned, address(result_)};
      goto end_of_way;
    make: r[at->a] = address(heap_.copy({r + at->b, static_cast<std::size_t>(at->c)})); continue;
    length: r[at->a] = sequence(r[at->b]).size; continue;
    element: r[at->a] = item_at(sequence(r[at->b]), r[at->c]); continue;
    field: r[at->a] = sequence(r[at->b]).items[at->c]; continue;
    character: r[at->a] = character(r[at->b], heap_); continue;
    set_element: item_at(heap_.writable(r[at->a]), r[at->b]) = r[at->c]; continue;
    append: heap_.append(r[at->a], r[at->b]); continue;
    check_length:
      if (Int{sequence(r[at->a]).size} != at->b) throw_bad_length(at->b, sequence(r[at->a]).size);
      continue;

    start_range: start_range(r + at->b); continue;
    next_number: count_step(r); if (takes_number(r + at->b, r[at->a])) goto jump; continue;
    next_element: count_step(r); if (takes_element(r + at->b, r[at->a])) goto jump; continue;

    call:
      r = push_frame(r, at);
      at = instruction_before(code_.functions[static_cast<std::size_t>(at->c)].entry);
      continue;
    call_closure: {
      const Int closure = r[at->b - kLinkRegisters];
      r = push_frame(r, at);  // Its link takes the place of the closure.
      at = instruction_before(open_closure(closure, r + at->c));
      continue;
    }
    return_value:
      outcome = {Ending::returned, r[at->a]};
      if (depth_ == 0) goto end_of_way;
      count_step(r);
      --depth_;
      at = &code_.instructions[static_cast<std::size_t>(r[-kLinkRegisters])];
      r -= at->b;
      r[at->a] = outcome.value;
      continue;
    native: {
      const NativeCall& call = code_.natives[static_cast<std::size_t>(at->c)];
      r[at->a] = call.function(*this, r + at->b, call);
      continue;
    }

    make_iterator: r[at->a] = make_iterator({r, static_cast<std::size_t>(at->b)}, target_of(*at)); continue;
    resume:
      r = push_frame(r, at);
      if (const Int resumes_at = open_iterator(r); resumes_at != kExhausted) {
        at = instruction_before(resumes_at);
        continue;
      }
      --depth_;
      r -= at->b;
      r[at->a] = 0;
      continue;
    suspend: suspend(r, r[at->a], at->b, target_of(*at)); continue;
    exhaust: suspend(r, 0, 0, kExhausted); continue;

    choose_number:
    choose_element: if (open_choice(at, r)) continue; goto reject;
    finish: outcome = {Ending::finished, r[at->a]}; goto end_of_way;
    stop: outcome = {Ending::stopped}; goto end_of_way;
    note_layout: play.feed->note(static_cast<game::Layout>(at->a)); continue;
    score: play.points = checked_add(play.points, r[at->a]); continue;
    set_turn: play.next = player_from(r[at->a]); continue;
    turn: r[at->a] = play.mover; continue;
    value_of: r = ask_search(*at, r); continue;

    end_of_way:
      // The visitor may run the machine too, and a fault there must keep its own place.
      stopped_at_ = std::exchange(at, nullptr);
      if (!visit(outcome) || !has_other_way()) return;
      goto next_way;
    reject:
      stopped_at_ = at;
      if (!has_other_way()) return;
    next_way:
      at = choices_.back().instruction;
      r = take_next_option(choices_.back());
      // clang-format on
    }
  } catch (...) {
    if (at != nullptr) stopped_at_ = at;
    throw;
  }
}
// NOLINTEND(readability-function-*, *-avoid-goto)
#pragma GCC diagnostic pop

}  // namespace whowins::vm
