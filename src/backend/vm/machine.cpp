#include "backend/vm/machine.hpp"

#include <algorithm>
#include <cassert>

#include "backend/vm/arithmetic.hpp"
#include "base/text.hpp"

namespace whowins::vm {
namespace {

[[noreturn]] void throw_bad_length(Int wanted, std::size_t size) {
  throw Fault{concat("cannot unpack ", counted(size, "value"), " into ", wanted)};
}

[[noreturn]] void throw_unset_variable() { throw Fault{"this is used before it is assigned"}; }

[[noreturn]] void throw_runaway_recursion() {
  throw Fault{concat("runaway recursion: calls nest more than ", grouped(kDeepestCalls), " deep")};
}

game::Player player_from(Int value) {
  if (value != game::kAlice && value != game::kBob) throw Fault{concat("a player is ALICE or BOB, not ", value)};
  return static_cast<game::Player>(value);
}

}  // namespace

Machine::Machine(const Bytecode& code, Meter& meter)
    : globals(code.program->globals.size()),
      global_is_set(globals.size()),
      code_(code),
      meter_(meter),
      heap_(meter),
      stack_(&meter.memory()),
      choices_(&meter.memory()),
      saved_(&meter.memory()) {
  heap_.open_arena_for(ArenaUse::file_constants);
  for (const std::string& text : code.literals) {
    literals_.push_back(text.size() == 1 ? character(text[0], heap_) : make_string(text, heap_));
  }
  enter_frame(kLinkRegisters);
}

// Makes room for any function at `frame`, and returns its registers. That may move the whole stack.
Int* Machine::enter_frame(std::size_t frame) {
  const std::size_t end = frame + static_cast<std::size_t>(code_.most_registers);
  if (end > stack_.size()) stack_.resize(2 * end);
  return &stack_[frame];
}

Outcome Machine::call(const lang::Function& function, std::size_t offset) {
  assert(function.index + offset < code_.functions.size());
  depth_ = 0;
  return run(&code_.instructions[static_cast<std::size_t>(code_.functions[function.index + offset].entry)],
             floor_ + kLinkRegisters);
}

// Garbage is collected only here, between two instructions, because all values are then in registers.
void Machine::check_and_collect(const Int* registers) {
  meter_.check();
  if (!heap_.wants_collection()) return;
  heap_.collect({std::span<const Int>(stack_.data(), registers + code_.most_registers),
                 std::span(saved_).first(saved_size_), globals, literals_, held});
}

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch-enum"
// Runs from `where`, which always points to the current instruction, so that an error can be given its place. `r`
// points to the registers of the current frame. It is one function so that its state stays in registers.
// NOLINTNEXTLINE(readability-function-*)
[[gnu::always_inline]] inline Outcome Machine::interpret(const Instruction*& where, std::size_t frame) {
  const Instruction* const code = code_.instructions.data();
  Int* r = &stack_[frame];
  const auto count_step = [&] {
    if (meter_.tick() || heap_.wants_collection()) [[unlikely]] {
      check_and_collect(r);
    }
  };
  const auto frame_of = [&](const Int* registers) { return static_cast<std::size_t>(registers - stack_.data()); };
  const auto push_frame = [&](std::int32_t offset) {
    count_step();
    if (++depth_ > kDeepestCalls) throw_runaway_recursion();
    r = enter_frame(frame_of(r + offset));
  };

  for (const Instruction* next = where;;) {
    where = next++;
    const auto [op, a, b, c] = *where;
    const auto jump_if = [&, target = c](bool condition) {
      if (condition) next = code + target;
    };
    switch (op) {
      case Op::move: r[a] = r[b]; break;
      case Op::constant: r[a] = Int{c} << 32 | static_cast<std::uint32_t>(b); break;
      case Op::literal: r[a] = literals_[static_cast<std::size_t>(b)]; break;
      case Op::load_global:
        if (!global_is_set[static_cast<std::size_t>(b)]) throw_unset_variable();
        r[a] = globals[static_cast<std::size_t>(b)];
        break;
      case Op::store_global:
        globals[static_cast<std::size_t>(b)] = r[a];
        global_is_set[static_cast<std::size_t>(b)] = true;
        break;

      case Op::add: r[a] = checked_add(r[b], r[c]); break;
      case Op::subtract: r[a] = checked_subtract(r[b], r[c]); break;
      case Op::multiply: r[a] = checked_multiply(r[b], r[c]); break;
      case Op::floor_divide: r[a] = checked_quotient(r[b], r[c]); break;
      case Op::modulo: r[a] = checked_remainder(r[b], r[c]); break;
      case Op::power: r[a] = checked_power(r[b], r[c]); break;
      case Op::bit_and: r[a] = r[b] & r[c]; break;
      case Op::bit_or: r[a] = r[b] | r[c]; break;
      case Op::bit_xor: r[a] = r[b] ^ r[c]; break;
      case Op::shift_left: r[a] = checked_shift_left(r[b], r[c]); break;
      case Op::shift_right: r[a] = checked_shift_right(r[b], r[c]); break;
      case Op::minimum: r[a] = std::min(r[b], r[c]); break;
      case Op::maximum: r[a] = std::max(r[b], r[c]); break;
      case Op::add_number: r[a] = checked_add(r[b], c); break;
      case Op::negate: r[a] = checked_subtract(0, r[b]); break;
      case Op::invert: r[a] = ~r[b]; break;
      case Op::checked: r[a] = may_be_sentinel(r[b]) ? checked(r[b], static_cast<lang::Classes>(c)) : r[b]; break;
      case Op::unreserved: r[a] = may_be_sentinel(r[b]) ? unreserved(r[b], static_cast<lang::Classes>(c)) : r[b]; break;

      case Op::loop_counting: ++r[a]; [[fallthrough]];
      case Op::loop: count_step(); [[fallthrough]];
      case Op::jump: jump_if(true); break;
      case Op::jump_equal: jump_if(r[a] == r[b]); break;
      case Op::jump_not_equal: jump_if(r[a] != r[b]); break;
      case Op::jump_less: jump_if(r[a] < r[b]); break;
      case Op::jump_less_equal: jump_if(r[a] <= r[b]); break;
      case Op::jump_past_end: jump_if(r[a] >= sequence(r[b]).size); break;
      case Op::jump_equal_number: jump_if(r[a] == b); break;
      case Op::jump_not_equal_number: jump_if(r[a] != b); break;
      case Op::jump_less_number: jump_if(r[a] < b); break;
      case Op::jump_less_equal_number: jump_if(r[a] <= b); break;
      case Op::jump_greater_number: jump_if(r[a] > b); break;
      case Op::jump_greater_equal_number: jump_if(r[a] >= b); break;

      case Op::make: r[a] = address(heap_.copy({r + b, static_cast<std::size_t>(c)})); break;
      case Op::length: r[a] = sequence(r[b]).size; break;
      case Op::element: r[a] = item_at(sequence(r[b]), r[c]); break;
      case Op::field: r[a] = sequence(r[b]).items[c]; break;
      case Op::character: r[a] = character(r[b], heap_); break;
      case Op::set_element: item_at(heap_.writable(r[a]), r[b]) = r[c]; break;
      case Op::append: heap_.append(r[a], r[b]); break;
      case Op::check_length:
        if (Int{sequence(r[a]).size} != b) throw_bad_length(b, sequence(r[a]).size);
        break;

      case Op::start_range:
        r[b + kRangeCount] = static_cast<Int>(checked_range_length(r[b], r[b + kRangeCount], r[b + kRangeStep]));
        break;
      case Op::next_number:
        count_step();
        if (r[b + kRangeCount] == 0) break;
        r[a] = r[b + kRangeNext];
        r[b + kRangeNext] = number_in_range(r[b + kRangeNext], 1, r[b + kRangeStep]);
        // The count is unsigned, as a range may have more numbers than an Int can count.
        r[b + kRangeCount] = static_cast<Int>(static_cast<UInt>(r[b + kRangeCount]) - 1);
        jump_if(true);
        break;
      case Op::next_element:
        count_step();
        if (r[b + kNextIndex] >= sequence(r[b]).size) break;
        r[a] = sequence(r[b]).items[r[b + kNextIndex]++];
        jump_if(true);
        break;

      case Op::call:
        push_frame(b);
        r[-kLinkRegisters] = where - code;
        next = code + code_.functions[static_cast<std::size_t>(c)].entry;
        break;
      case Op::call_closure:
        push_frame(b);
        next = code + open_closure(r, c);
        r[-kLinkRegisters] = where - code;
        break;
      case Op::return_value: {
        if (depth_ == 0) return {Ending::returned, r[a]};
        count_step();
        --depth_;
        const Int value = r[a];
        const Instruction* caller = code + r[-kLinkRegisters];
        r -= caller->b;
        r[caller->a] = value;
        next = caller + 1;
        break;
      }
      case Op::native: {
        const NativeCall& native = code_.natives[static_cast<std::size_t>(c)];
        r[a] = native.function(*this, r + b, native);
        break;
      }

      case Op::make_iterator: r[a] = make_iterator({r, static_cast<std::size_t>(b)}, c); break;
      case Op::resume:
        push_frame(b);
        r[-kLinkRegisters] = where - code;
        if (const Int resumes_at = open_iterator(r); resumes_at != kExhausted) {
          next = code + resumes_at;
          break;
        }
        --depth_;
        r -= b;
        r[a] = 0;
        break;
      case Op::suspend: suspend(r, r[a], b, c); break;
      case Op::exhaust: suspend(r, 0, 0, kExhausted); break;

      case Op::choose_number:
      case Op::choose_element:
        if (!open_choice(where, r)) return {Ending::rejected};
        break;
      case Op::reject: return {Ending::rejected};
      case Op::finish: return {Ending::finished, r[a]};
      case Op::stop: return {Ending::stopped};
      case Op::note_layout: play.feed->note(static_cast<game::Layout>(a)); break;
      case Op::score: play.points = checked_add(play.points, r[a]); break;
      case Op::set_turn: play.next = player_from(r[a]); break;
      case Op::turn: r[a] = play.mover; break;
      case Op::value_of: {
        // The search may move the stack.
        const std::size_t here = frame_of(r);
        const Int value = value_of(r[b], player_from(r[c]), here);
        r = &stack_[here];
        r[a] = value;
        break;
      }
      // Every instruction has its case, which -Wswitch-enum checks. Saying so spares a range check before the jump.
      default: __builtin_unreachable();
    }
  }
}
#pragma GCC diagnostic pop

Outcome Machine::run(const Instruction* at, std::size_t frame) {
  const auto note_place = [&] { stopped_at_ = static_cast<std::size_t>(at - code_.instructions.data()); };
  try {
    const Outcome outcome = interpret(at, frame);
    note_place();
    return outcome;
  } catch (...) {
    note_place();
    throw;
  }
}

}  // namespace whowins::vm
