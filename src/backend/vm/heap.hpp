// This is the memory of a running rule file. Every value is one Int: a number, or the address of a Sequence.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "backend/vm/steps.hpp"
#include "base/meter.hpp"
#include "base/stack.hpp"

namespace whowins::vm {

/// This is thrown for an error in the rules. The catcher asks the machine for its place.
struct Fault {
  std::string cause;
  std::string advice;
  bool is_overflow = false;
};

/// This is a list, a tuple or a string. Each item of a string is a code point, so that all three share their
/// operations. Sets, dicts, closures, cells and iterators are made of sequences too.
struct Sequence {
  Int* items;
  std::uint32_t size;
  std::uint32_t capacity;
  UInt epoch;  ///< In this epoch of the heap, it may be changed without being saved first.

  [[nodiscard]] std::span<Int> view() const { return {items, size}; }
};

inline Sequence& sequence(Int value) { return *std::bit_cast<Sequence*>(static_cast<std::uintptr_t>(value)); }
inline Int address(const Sequence& object) { return static_cast<Int>(std::bit_cast<std::uintptr_t>(&object)); }

[[noreturn]] void throw_bad_index(Int index, std::size_t size);

/// A negative index counts from the end.
inline Int& item_at(const Sequence& object, Int index) {
  const UInt place = static_cast<UInt>(index) + (index < 0 ? object.size : 0);
  if (place >= object.size) throw_bad_index(index, object.size);
  return object.items[place];
}

/// This says what the arena is about to be filled with. Each stays there during the next, so it may take only a part.
enum class ArenaUse : std::uint8_t { file_constants, case_constants, calls, search_of_a_call };

/// Small objects are cut from an arena, and going back to a mark frees them all at once, as each `choose` does.
/// What does not fit gets a block of its own, and those are collected, so a long `claim` can make any amount of
/// garbage.
///
/// Changes to lists can be undone. Each option of a choice starts an epoch, and the first change in it to an older list
/// saves that list on a trail.
///
/// A list may *borrow* items that never change. Slicing it or dropping its ends then copies nothing, and any other
/// change first gives it items of its own.
class Heap {
 public:
  /// A constant has this epoch, which is never the current one.
  static constexpr UInt kFrozen = 0;
  /// A list that borrows its items has this one, which is never the current one either.
  static constexpr UInt kBorrowing = ~UInt{0};

  /// Releasing a mark frees all that was made after it.
  struct Mark {
    Int* next;
    UInt serial;
  };

  explicit Heap(Meter& meter);
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  /// The items are not initialised. A length has 64 bits until it has been checked, whatever the width of `size_t`.
  [[gnu::always_inline]] Sequence& make(UInt size, UInt capacity) {
    assert(size <= capacity);
    if (capacity > kLongest) throw_too_long(capacity);
    Int* words = allocate(kHeaderWords + static_cast<std::size_t>(capacity));
    return *new (words)
        Sequence{words + kHeaderWords, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(capacity), epoch_};
  }
  [[gnu::always_inline]] Sequence& make(UInt size) { return make(size, size); }
  [[gnu::always_inline]] Sequence& copy(std::span<const Int> items) {
    Sequence& object = make(items.size());
    copy_words(items, object.items);
    return object;
  }
  /// Makes a sequence that shares its items with another. Neither may change afterwards.
  Sequence& share(std::span<Int> items) {
    Sequence& object = make(0);
    object.items = items.data();
    object.size = object.capacity = static_cast<std::uint32_t>(items.size());
    return object;
  }

  /// Makes a list that borrows these items, which must outlive it unchanged.
  Sequence& borrow(std::span<Int> items) {
    Sequence& list = share(items);
    list.epoch = kBorrowing;
    return list;
  }
  /// Makes a list of a stretch of another, as a copy unless that one borrows its items.
  Sequence& stretch_of(const Sequence& list, std::size_t first, std::size_t count) {
    const std::span<Int> items = list.view().subspan(first, count);
    return list.epoch == kBorrowing ? borrow(items) : copy(items);
  }
  /// Removes `count` items from `first` on.
  void erase(Int list, std::size_t first, std::size_t count);

  /// Every other change to a list goes through here.
  Sequence& writable(Int list) {
    if (sequence(list).epoch != epoch_) prepare_write(sequence(list));
    return sequence(list);
  }
  /// Makes room in a writable list.
  void reserve(Sequence& list, std::size_t size) {
    if (size > list.capacity) grow(list, size);
  }
  void append(Int list, Int item) {
    Sequence& object = writable(list);
    reserve(object, std::size_t{object.size} + 1);
    object.items[object.size++] = item;
  }

  /// Replaces `count` items of a writable list from `first` on. At either end that takes amortised constant time for
  /// each item, so a list also serves as a deque.
  void splice(Sequence& list, std::size_t first, std::size_t count, std::span<const Int> items);

  /// Makes all that exists now a constant, also what no type leads to, such as the values that a closure holds.
  void freeze_all() { last_frozen_epoch_ = epoch_++; }
  [[nodiscard]] bool is_frozen(const Sequence& object) const { return object.epoch <= last_frozen_epoch_; }

  [[nodiscard]] Mark mark() const { return {next_, serial_}; }
  void release(const Mark& mark) {
    next_ = mark.next;
    if (serial_ != mark.serial) free_blocks_from(mark.serial);
  }

  /// Lists are saved only in an epoch that `is_undoable`.
  void start_epoch(bool is_undoable) {
    ++epoch_;
    is_undoable_ = is_undoable;
  }
  [[nodiscard]] std::size_t trail_size() const { return trail_.size(); }
  /// Restores the lists that were saved since the trail had this size.
  void undo(std::size_t trail_size) {
    assert(trail_size <= trail_.size());
    while (trail_.size() > trail_size) {
      *trail_.back().list = trail_.back().before;
      trail_.pop();
    }
  }

  void open_arena_for(ArenaUse use);

  [[nodiscard]] std::size_t block_bytes() const { return block_bytes_; }
  [[nodiscard]] bool wants_collection() const { return block_bytes_ > collect_at_; }
  /// Frees the blocks that nothing points into. Any word counts as a pointer, so no type needs to be known.
  void collect(std::initializer_list<std::span<const Int>> roots);

  [[nodiscard]] Meter& meter() const { return meter_; }

  /// Short sequences are the rule, and for them a call of `memcpy` costs more than the copy. So up to eight words
  /// are copied as two runs of four, and up to three as single words, either of which may overlap.
  [[gnu::always_inline]] static void copy_words(std::span<const Int> from, Int* to) {
    const std::size_t size = from.size();
    if (size > 8) {
      std::memcpy(to, from.data(), from.size_bytes());
    } else if (size >= 4) {
      std::memcpy(to, from.data(), 4 * sizeof(Int));
      std::memcpy(to + size - 4, &from[size - 4], 4 * sizeof(Int));
    } else if (size > 0) {
      to[0] = from[0];
      to[size / 2] = from[size / 2];
      to[size - 1] = from[size - 1];
    }
  }

 private:
  static constexpr std::size_t kHeaderWords = sizeof(Sequence) / sizeof(Int);
  // The sum of two lengths fits in 32 bits, and the bytes of the longest sequence fit in the address space.
  static constexpr std::size_t kLongest = std::min<std::size_t>(INT32_MAX, PTRDIFF_MAX / sizeof(Int) - kHeaderWords);
  // These 256 KiB hold all that a usual move makes, and fit in a processor's second-level cache.
  static constexpr std::size_t kArenaWords = std::size_t{1} << 15;

  struct Block {
    Int* words;
    std::size_t size;
    UInt serial;  // Blocks are numbered as they are made, so that a mark stays right when some are collected.
  };
  struct Saved {
    Sequence* list;
    Sequence before;
  };

  [[gnu::always_inline]] Int* allocate(std::size_t words) {
    if (static_cast<std::ptrdiff_t>(words) > limit_ - next_) return allocate_block(words);
    meter_.charge(steps::to_copy(words));
    return std::exchange(next_, next_ + words);
  }
  Int* allocate_block(std::size_t words);
  [[noreturn]] void throw_too_long(UInt length) const;
  void free_block(const Block& block);
  void free_blocks_from(UInt serial);
  void prepare_write(Sequence& list);
  void move_items(Sequence& list, std::size_t capacity, std::size_t front_room = 0);
  static std::size_t room_in_front(const Sequence& list);
  static void move_front(Sequence& list, std::ptrdiff_t by);
  void grow(Sequence& list, std::size_t size);

  Meter& meter_;
  // The arena is used up to `next_`, and may be used up to `limit_`.
  Int* arena_;
  Int* next_;
  Int* limit_;
  std::pmr::vector<Block> blocks_;  // The oldest comes first.
  UInt serial_ = 0;
  std::size_t block_bytes_ = 0;
  std::size_t collect_at_;
  Stack<Saved> trail_;
  UInt epoch_ = 1;
  UInt last_frozen_epoch_ = kFrozen;
  bool is_undoable_ = false;
};

}  // namespace whowins::vm
