// The memory of a running rule file. Every value is one Int: a number, or the address of a Sequence.
#pragma once

#include <bit>
#include <cstring>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/meter.hpp"

namespace whowins::vm {

/// An error in the rules, which the machine then gives its place.
struct Fault {
  std::string cause;
  std::string advice;
  bool is_overflow = false;
};

/// A list, a tuple or a string. A string holds a code point an item, so that all three share their operations.
struct Sequence {
  Int* items;
  std::uint32_t size;
  std::uint32_t capacity;
  UInt epoch;  // the one in which it may be changed without being saved first

  [[nodiscard]] std::span<Int> view() const { return {items, size}; }
};

inline Sequence& sequence(Int value) { return *std::bit_cast<Sequence*>(value); }
inline Int address(const Sequence& object) { return std::bit_cast<Int>(&object); }

[[noreturn]] void bad_index(Int index, std::size_t size);

/// A negative index counts from the end.
inline Int& item_at(const Sequence& object, Int index) {
  const UInt place = static_cast<UInt>(index) + (index < 0 ? object.size : 0);
  if (place >= object.size) bad_index(index, object.size);
  return object.items[place];
}

/// Small objects are cut from an arena, and going back to a mark frees them all at once, as each `choose` does.
/// What does not fit gets a block of its own, and those are collected, so a long `claim` can make any amount of
/// garbage.
class Heap {
 public:
  static constexpr UInt kFrozen = 0;

  struct Mark {
    Int* next;
    UInt serial;
  };

  explicit Heap(Meter& meter);
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  /// The items are not initialised.
  Sequence& make(std::size_t size, std::size_t capacity) {
    if (capacity > kLongest) refuse_length(capacity);
    Int* words = allocate(kHeaderWords + capacity);
    return *new (words)
        Sequence{words + kHeaderWords, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(capacity), epoch_};
  }
  Sequence& make(std::size_t size) { return make(size, size); }
  Sequence& copy(std::span<const Int> items) {
    Sequence& object = make(items.size());
    copy_words(items, object.items);
    return object;
  }
  /// An immutable sequence that shares its items with another.
  Sequence& share(std::span<Int> items) {
    Sequence& object = make(0);
    object.items = items.data();
    object.size = object.capacity = static_cast<std::uint32_t>(items.size());
    return object;
  }

  /// Every change to a list goes through here.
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

  [[nodiscard]] Mark mark() const { return {next_, serial_}; }
  void release(const Mark& mark) {
    next_ = mark.next;
    if (serial_ != mark.serial) free_blocks_from(mark.serial);
  }

  /// Starts an epoch. If `undoable`, the first change to each older list saves it on the trail.
  void start_epoch(bool undoable) {
    ++epoch_;
    undoable_ = undoable;
  }
  [[nodiscard]] std::size_t trail_size() const { return trail_.size(); }
  void undo(std::size_t trail_size) {
    for (; trail_.size() > trail_size; trail_.pop_back()) *trail_.back().list = trail_.back().before;
  }

  /// Lets the arena fill up to this many quarters, so that constants leave room for the moves.
  void open_arena(std::size_t quarters);

  [[nodiscard]] bool wants_collection() const { return block_bytes_ > collect_at_; }
  /// Frees the blocks that nothing points into. Any word counts as a pointer, so no type needs to be known.
  void collect(std::initializer_list<std::span<const Int>> roots);

  [[nodiscard]] Meter& meter() const { return meter_; }

  /// Short sequences are the rule, and for them a call of `memcpy` costs more than the copy.
  static void copy_words(std::span<const Int> from, Int* to) {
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
  static constexpr std::size_t kLongest = (std::size_t{1} << 31) - 1;
  static constexpr std::size_t kArenaWords = std::size_t{1} << 15;

  struct Block {
    Int* words;
    std::size_t size;
    UInt serial;
  };
  struct Saved {
    Sequence* list;
    Sequence before;
  };

  Int* allocate(std::size_t words) {
    if (static_cast<std::ptrdiff_t>(words) > limit_ - next_) return allocate_block(words);
    meter_.charge(words / 8);
    return std::exchange(next_, next_ + words);
  }
  Int* allocate_block(std::size_t words);
  [[noreturn]] void refuse_length(std::size_t length) const;
  void free_block(const Block& block);
  void free_blocks_from(UInt serial);
  void prepare_write(Sequence& list);
  void grow(Sequence& list, std::size_t size);

  Meter& meter_;
  Int* arena_;
  Int* next_;
  Int* limit_;
  std::pmr::vector<Block> blocks_;  // oldest first
  UInt serial_ = 0;
  std::size_t block_bytes_ = 0;
  std::size_t collect_at_;
  std::pmr::vector<Saved> trail_;
  UInt epoch_ = 1;
  bool undoable_ = false;
};

}  // namespace whowins::vm
