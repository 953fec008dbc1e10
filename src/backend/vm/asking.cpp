// An answer may ask for the value of a position. The search then runs the rules on this same machine, above the frames
// and the choices of the function that asks.
#include <cassert>

#include "backend/vm/interpreter.hpp"
#include "backend/vm/packing.hpp"

namespace whowins::vm {

// For as long as it lives, the machine looks as if nothing were running.
class Machine::WaitingCall {
 public:
  WaitingCall(Machine& machine, std::size_t floor)
      : machine_(machine), choices_(machine.meter_.memory()), saved_(machine.meter_.memory()) {
    // The registers of the open choices must survive a collection.
    machine.held.insert(machine.held.end(), machine.saved_.begin(), machine.saved_.end());
    machine.set_floor(floor);
    machine.trail_floor_ = machine.heap_.trail_size();
    machine.heap_.open_arena_for(ArenaUse::search_of_a_call);
    if (has_choices_) swap_choices();
  }
  WaitingCall(const WaitingCall&) = delete;
  WaitingCall& operator=(const WaitingCall&) = delete;

  ~WaitingCall() {
    if (has_choices_) swap_choices();
    machine_.heap_.start_epoch(/*is_undoable=*/has_choices_);
    machine_.heap_.open_arena_for(ArenaUse::calls);
    machine_.held.resize(held_);
    machine_.play = play_;
    machine_.set_floor(floor_);
    machine_.trail_floor_ = trail_floor_;
    machine_.depth_ = depth_;
  }

 private:
  void swap_choices() {
    choices_.swap(machine_.choices_);
    saved_.swap(machine_.saved_);
  }

  Machine& machine_;
  Play play_ = machine_.play;
  std::size_t floor_ = machine_.floor_;
  std::size_t trail_floor_ = machine_.trail_floor_;
  std::size_t depth_ = machine_.depth_;
  std::size_t held_ = machine_.held.size();
  bool has_choices_ = !machine_.choices_.empty();
  Stack<Choice> choices_;
  Stack<Int> saved_;
};

// Returns the registers, which the search may have moved.
Int* Machine::ask_search(const Instruction& at, Int* registers) {
  assert(play.valuer != nullptr);
  const game::Player mover = player_from(registers[at.c]);
  asked_.truncate(0);
  for (const Int* value = registers + at.b; const Type* type : code_.program->position->items) {
    pack(*value++, *type, asked_, meter_);
  }

  const std::size_t frame = frame_of(registers);
  const WaitingCall waiting(*this, frame + static_cast<std::size_t>(code_.most_registers));
  const Int value = (*play.valuer)({asked_.from(0), mover});
  stack_[frame + static_cast<std::size_t>(at.a)] = value;
  return &stack_[frame];
}

}  // namespace whowins::vm
