#pragma once

#include "backend/vm/values.hpp"

namespace whowins::vm {

/// A view of a dict in the heap. Its entries lie in the order of their insertion, and a hash table of their indices
/// finds them. All its parts are sequences, so changes to it are undone like those to a list.
class Dict {
 public:
  struct Entry {
    Int key;
    Int mapped;
    Int hash;  ///< It is negative once the entry has been erased.
  };

  explicit Dict(Int value) : value_(value) {}
  /// The factory is the closure of a defaultdict, or else None.
  static Dict make(Int factory, Heap& heap);

  [[nodiscard]] Int value() const { return value_; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(header().size); }
  [[nodiscard]] Int factory() const { return header().factory; }
  /// Neither of these two may be asked of an empty dict.
  [[nodiscard]] Int first_key() const { return entries()[static_cast<std::size_t>(header().first)].key; }
  [[nodiscard]] Int last_key() const { return entries().back().key; }
  /// Returns null if the key is missing.
  [[nodiscard]] Entry* find(Int key, const Type& type, Meter& meter) const;
  [[nodiscard]] Dict copy(Heap& heap) const;

  void set(Int key, Int mapped, const Type& key_type, Heap& heap) const;
  void erase(Int key, const Type& type, Heap& heap) const;
  void clear(Heap& heap) const;

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (Entry& entry : entries().subspan(static_cast<std::size_t>(header().first))) {
      if (entry.hash >= 0) visit(entry);
    }
  }

 private:
  struct Header {
    Int size;
    Int factory;
    Int entries;  // Neither the entry at `first` nor the last one is erased.
    Int first;
    Int slots;  // A dict with few entries has none, and is searched from end to end.
    Int filled_slots;
  };

  [[nodiscard]] Header& header() const { return *std::bit_cast<Header*>(sequence(value_).items); }
  [[nodiscard]] std::span<Entry> entries() const;
  [[nodiscard]] Entry* find(Int key, Int hash, const Type& type, Meter& meter) const;
  Entry& writable(const Entry& entry, Heap& heap) const;
  void make_room(Heap& heap) const;

  Int value_;
};

}  // namespace whowins::vm
