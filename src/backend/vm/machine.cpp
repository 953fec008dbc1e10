#include "backend/vm/machine.hpp"

#include "backend/vm/interpreter.hpp"
#include "backend/vm/literals.hpp"
#include "base/text.hpp"

namespace whowins::vm {

void throw_bad_length(Int wanted, std::size_t size) {
  throw Fault{concat("cannot unpack ", counted(size, "value"), " into ", wanted)};
}

void throw_unset_variable() { throw Fault{"this is used before it is assigned"}; }

void throw_runaway_recursion() {
  throw Fault{concat("runaway recursion: calls nest more than ", grouped(kDeepestCalls), " deep")};
}

void throw_bad_player(Int value) { throw Fault{concat("a player is ALICE or BOB, not ", value)}; }

Machine::Machine(const Bytecode& code, Meter& meter)
    : globals(code.program->globals.size()),
      global_is_set(globals.size()),
      code_(code),
      meter_(meter),
      heap_(meter),
      stack_(&meter.memory()),
      stopped_at_(code.instructions.data()),
      asked_(meter.memory()),
      choices_(meter.memory()),
      saved_(meter.memory()) {
  heap_.open_arena_for(ArenaUse::file_constants);
  for (const ir::Expr& literal : code.literals) literals_.push_back(make_literal(literal, heap_));
  set_floor(0);
}

// Makes room for any function at `frame`, and returns its registers. That may move the whole stack.
Int* Machine::make_room_at(std::size_t frame) {
  const std::size_t room = static_cast<std::size_t>(code_.most_registers) + kRegistersInARun;
  if (frame + room > stack_.size()) stack_.resize(2 * (frame + room));

  arguments_ = &stack_[floor_ + kLinkRegisters];
  last_frame_ = &stack_[stack_.size() - room];
  return &stack_[frame];
}

void Machine::set_floor(std::size_t floor) {
  arguments_ = make_room_at(floor + kLinkRegisters);
  floor_ = floor;
}

void Machine::for_each_way(const lang::Function& function, std::size_t offset, Callback<bool(Outcome)> visit) {
  explore<Results::made>(entry_of(function, offset), visit);
}

Outcome Machine::call(const lang::Function& function, std::size_t offset) {
  Outcome first{Ending::rejected};
  explore<Results::made>(entry_of(function, offset), [&](Outcome outcome) {
    first = outcome;
    return false;
  });
  return first;
}

// Garbage is collected only here, between two instructions, because all values are then in registers.
void Machine::check_and_collect(const Int* registers) {
  meter_.check();
  if (!heap_.wants_collection()) return;
  heap_.collect(
      {std::span<const Int>(stack_.data(), registers + code_.most_registers), saved_, globals, literals_, held});
}

}  // namespace whowins::vm
