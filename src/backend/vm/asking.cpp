// An answer may ask for the value of a position. The search then runs the rules on this same machine, above the frames
// and the choices of the function that asks.
#include <cassert>

#include "backend/vm/machine.hpp"
#include "backend/vm/packing.hpp"

namespace whowins::vm {

// For as long as it lives, the machine looks as if nothing were running.
class Machine::WaitingCall {
 public:
  WaitingCall(Machine& machine, std::size_t floor)
      : machine_(machine), choices_(&machine.meter_.memory()), saved_(&machine.meter_.memory()) {
    machine.enter_frame(floor + kLinkRegisters);
    // The registers of the open choices must survive a collection.
    machine.held.insert(machine.held.end(), machine.saved_.data(), machine.saved_.data() + machine.saved_size_);
    machine.floor_ = floor;
    machine.trail_floor_ = machine.heap_.trail_size();
    if (has_choices_) swap_choices();
  }
  WaitingCall(const WaitingCall&) = delete;
  WaitingCall& operator=(const WaitingCall&) = delete;

  ~WaitingCall() {
    if (has_choices_) swap_choices();
    machine_.heap_.start_epoch(/*is_undoable=*/has_choices_);
    machine_.held.resize(held_);
    machine_.play = play_;
    machine_.floor_ = floor_;
    machine_.trail_floor_ = trail_floor_;
    machine_.depth_ = depth_;
  }

 private:
  void swap_choices() {
    choices_.swap(machine_.choices_);
    saved_.swap(machine_.saved_);
    std::swap(saved_size_, machine_.saved_size_);
  }

  Machine& machine_;
  Play play_ = machine_.play;
  std::size_t floor_ = machine_.floor_;
  std::size_t trail_floor_ = machine_.trail_floor_;
  std::size_t depth_ = machine_.depth_;
  std::size_t held_ = machine_.held.size();
  bool has_choices_ = !machine_.choices_.empty();
  std::pmr::vector<Choice> choices_;
  std::pmr::vector<Int> saved_;
  std::size_t saved_size_ = 0;
};

Int Machine::value_of(Int position, game::Player mover, std::size_t frame) {
  assert(play.valuer != nullptr);
  ByteBuffer bytes(meter_.memory());
  pack(position, *code_.program->position, bytes, meter_);

  const WaitingCall waiting(*this, frame + static_cast<std::size_t>(code_.most_registers));
  return (*play.valuer)({bytes.from(0), mover});
}

}  // namespace whowins::vm
