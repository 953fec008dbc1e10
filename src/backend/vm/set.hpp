#pragma once

#include "backend/vm/values.hpp"

namespace whowins::vm {

/// A set and a dict are both sequences whose first item is their size.
inline std::size_t table_size(Int table) { return static_cast<std::size_t>(sequence(table).items[0]); }

/// A view of a set in the heap. It is a sequence of its size and then its *chunks*, which are short sequences of the
/// members in ascending order. So a set is walked and packed without sorting, a look-up is two binary searches, and a
/// change that must be undone copies one chunk.
class Set {
 public:
  explicit Set(Int value) : value_(value) {}
  /// The members must be in ascending order, and distinct.
  static Set of_sorted(std::span<const Int> members, Heap& heap);
  /// It sorts the items where they are.
  static Set of_any(std::span<Int> items, const Type& member, Heap& heap);

  [[nodiscard]] Int value() const { return value_; }
  [[nodiscard]] std::size_t size() const { return table_size(value_); }
  /// The set must not be empty.
  [[nodiscard]] Int first() const { return sequence(chunks().front()).items[0]; }
  [[nodiscard]] bool contains(Int member, const Type& type, Meter& meter) const {
    return locate(member, type, meter).is_there;
  }
  [[nodiscard]] Set copy(Heap& heap) const;

  void add(Int member, const Type& type, Heap& heap) const;
  void erase(Int member, const Type& type, Heap& heap) const;
  void clear(Heap& heap) const;

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Int chunk : chunks()) std::ranges::for_each(sequence(chunk).view(), visit);
  }

  /// Takes the members one by one, of which there must be enough.
  class Cursor {
   public:
    explicit Cursor(Set set) : next_chunk_(set.chunks().data()) {}
    Int take() {
      if (rest_.empty()) rest_ = sequence(*next_chunk_++).view();
      return std::exchange(rest_, rest_.subspan(1)).front();
    }

   private:
    const Int* next_chunk_;
    std::span<const Int> rest_;
  };

 private:
  // Where a member is, or where it belongs.
  struct Place {
    std::size_t chunk = 0;
    std::size_t index = 0;
    bool is_there = false;
  };

  [[nodiscard]] std::span<Int> chunks() const { return sequence(value_).view().subspan(1); }
  [[nodiscard]] Place locate(Int member, const Type& type, Meter& meter) const;

  Int value_;
};

}  // namespace whowins::vm
