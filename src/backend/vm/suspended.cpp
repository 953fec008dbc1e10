// Closures and iterators are calls that wait in the heap. These functions move them to the stack and back.
#include "backend/vm/machine.hpp"

namespace whowins::vm {
namespace {

// The caller of a generator keeps its iterator below the link.
Int iterator_of(const Int* frame) { return frame[-kLinkRegisters - 1]; }

}  // namespace

// A closure is a sequence of the index of its function, and then the values that it holds. This puts those after the
// arguments, and returns the function's first instruction.
std::int32_t Machine::open_closure(Int closure, Int* after_arguments) const {
  const std::span<const Int> words = sequence(closure).view();
  Heap::copy_words(words.subspan(1), after_arguments);
  return code_.functions[static_cast<std::size_t>(words.front())].entry;
}

Int Machine::make_iterator(std::span<const Int> registers, std::int32_t start) {
  const Sequence& iterator = heap_.make(kSavedRegisters + registers.size());
  iterator.items[kResumesAt] = start;
  iterator.items[kCurrentItem] = 0;
  Heap::copy_words(registers, iterator.items + kSavedRegisters);
  return address(iterator);
}

// Returns the instruction at which the generator goes on, or `kExhausted`.
Int Machine::open_iterator(Int* frame) {
  const Int resumes_at = sequence(iterator_of(frame)).items[kResumesAt];
  if (resumes_at == kRunning) throw Fault{"this generator is asked for an item while it is making one"};
  if (resumes_at == kExhausted) return kExhausted;

  const Sequence& iterator = heap_.writable(iterator_of(frame));
  iterator.items[kResumesAt] = kRunning;
  Heap::copy_words(iterator.view().subspan(kSavedRegisters), frame);
  return resumes_at;
}

void Machine::suspend(const Int* frame, Int item, std::int32_t live, Int resumes_at) {
  const Sequence& iterator = heap_.writable(iterator_of(frame));
  iterator.items[kResumesAt] = resumes_at;
  iterator.items[kCurrentItem] = item;
  Heap::copy_words({frame, static_cast<std::size_t>(live)}, iterator.items + kSavedRegisters);
}

}  // namespace whowins::vm
