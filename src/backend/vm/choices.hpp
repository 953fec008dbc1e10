// These are the choice points of the machine. Each `choose` records the state in which it was reached, so that the
// next move starts from there and does not run the function again from its beginning. What every move needs is inline.
#pragma once

#include <cassert>

#include "backend/vm/arithmetic.hpp"
#include "backend/vm/machine.hpp"
#include "backend/vm/steps.hpp"

namespace whowins::vm {

inline void Machine::begin_choices(std::span<const UInt> path, std::span<const Int> numbers, bool with_labels) {
  path_ = path;
  numbers_ = numbers;
  with_labels_ = with_labels;
}

[[gnu::always_inline]] inline void Machine::copy_registers(const Int* from, std::size_t count, Int* to) {
  std::size_t done = 0;
  do {
    std::memcpy(to + done, from + done, kRegistersInARun * sizeof(Int));
    done += kRegistersInARun;
  } while (done < count);
}

// Takes the next option off the way that is prescribed.
[[gnu::always_inline]] inline UInt Machine::prescribed_option(const Choice& choice) {
  if (!numbers_.empty()) return numbered_option(choice);
  const UInt option = path_.front();
  path_ = path_.subspan(1);
  return option;
}

// Returns false if the choice has no option to take.
[[gnu::always_inline]] inline bool Machine::open_choice(const Instruction* at, Int* registers) {
  // The frames of the callers are saved too, as they may have returned by the time of the next option.
  const auto live = static_cast<std::size_t>(registers + at->c - arguments());
  choices_.reserve(1);
  saved_.reserve(live + kRegistersInARun);

  Choice& choice = *choices_.end();
  const Int* source = registers + at->b;
  if (at->op == Op::choose_number) {
    choice.items = nullptr;
    choice.first = source[kRangeNext];
    choice.step = source[kRangeStep];
    choice.options = static_cast<UInt>(source[kRangeCount]);
  } else {
    // A change to the list leaves these items as they are, because it must be undone.
    choice.items = sequence(*source).items;
    choice.options = sequence(*source).size;
  }
  choice.option = path_.empty() && numbers_.empty() ? 0 : prescribed_option(choice);
  if (choice.option >= choice.options) return false;

  choice.instruction = at;
  choice.frame = frame_of(registers);
  choice.depth = depth_;
  choice.saved = live;
  choice.trail = heap_.trail_size();
  choice.mark = heap_.mark();
  choice.points = play.points;
  choice.next = play.next;
  choices_.extend();
  copy_registers(arguments(), live, saved_.extend(live));
  meter_.charge(steps::to_copy(live));

  registers[at->a] = choice.taken();
  heap_.start_epoch(/*is_undoable=*/true);
  if (with_labels_) [[unlikely]] {
    label_option(choice);
  }
  return true;
}

[[gnu::always_inline]] inline bool Machine::has_other_way() {
  for (; !choices_.empty(); choices_.pop()) {
    if (choices_.back().option + 1 < choices_.back().options) return true;
    saved_.pop(choices_.back().saved);
  }
  return false;
}

// Goes back to the last choice, which must have an option left, and returns the registers of its frame.
[[gnu::always_inline]] inline Int* Machine::take_next_option(Choice& choice) {
  // Only the first way is prescribed. It need not exist, so some of it may be left.
  path_ = {};
  numbers_ = {};
  ++choice.option;
  heap_.undo(choice.trail);
  heap_.release(choice.mark);
  heap_.start_epoch(/*is_undoable=*/true);
  depth_ = choice.depth;
  play.points = choice.points;
  play.next = choice.next;

  Int* registers = &stack_[choice.frame];
  copy_registers(saved_.end() - choice.saved, choice.saved, arguments());
  registers[choice.instruction->a] = choice.taken();
  if (with_labels_) [[unlikely]] {
    label_option(choice);
  }
  meter_.spend(steps::kRetry);
  return registers;
}

inline void Machine::end_choices() {
  choices_.clear();
  saved_.clear();
  begin_choices({}, {}, /*with_labels=*/false);
  heap_.undo(trail_floor_);
  heap_.start_epoch(/*is_undoable=*/false);
}

/// Gives back all that a call allocated, however it ends.
class Activation {
 public:
  explicit Activation(Machine& machine) : machine_(machine), mark_(machine.heap().mark()), held_(machine.held.size()) {}
  Activation(const Activation&) = delete;
  Activation& operator=(const Activation&) = delete;
  ~Activation() {
    machine_.end_choices();
    machine_.heap().release(mark_);
    machine_.held.resize(held_);
  }

 private:
  Machine& machine_;
  Heap::Mark mark_;
  std::size_t held_;
};

}  // namespace whowins::vm
