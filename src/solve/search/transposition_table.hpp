#pragma once

#include <vector>

#include "base/hash.hpp"
#include "game/rules.hpp"

namespace whowins::search {

/// A position as the table knows it. Where both players are alike, the mover is left out.
struct Key {
  game::Bytes bytes;
  bool bob = false;
  UInt hash = 0;

  Key(game::Bytes key_bytes, bool bob_moves, UInt known_hash) : bytes(key_bytes), bob(bob_moves), hash(known_hash) {}
  Key(game::Bytes key_bytes, bool bob_moves) : Key(key_bytes, bob_moves, hash_bytes(key_bytes, bob_moves ? 1 : 0)) {}

  /// Most keys are short, and two loads compare those faster than a call of `memcmp`.
  [[nodiscard]] bool has_bytes(game::Bytes other) const {
    if (other.size() != bytes.size()) return false;
    if (bytes.size() < 4 || bytes.size() > 16) return other == bytes;
    return bytes.size() >= 8 ? ends_match<UInt>(other) : ends_match<std::uint32_t>(other);
  }

 private:
  template <class Unsigned>
  [[nodiscard]] bool ends_match(game::Bytes other) const {
    const auto match_at = [&](std::size_t at) {
      return load_unaligned<Unsigned>(&bytes[at]) == load_unaligned<Unsigned>(&other[at]);
    };
    return match_at(0) && match_at(bytes.size() - sizeof(Unsigned));
  }
};

/// What is known of a position. Its whole key follows it, so two positions are never taken for one.
struct [[gnu::packed, gnu::aligned(4)]] Entry {
  /// Bounds on its value to the mover.
  Int lo;
  Int hi;
  /// When it was last shown to be won, or lost, by more than was known. Along best play this only falls, so the
  /// winner cannot go round in circles.
  std::uint32_t proved_at;
  std::uint32_t key_size : 27;
  std::uint32_t bob : 1;
  std::uint32_t on_stack : 1;
  std::uint32_t searches : 3;

  [[nodiscard]] game::Bytes key() const { return {reinterpret_cast<const char*>(this + 1), key_size}; }
};

/// A hash table of entries that never move.
class TranspositionTable {
 public:
  explicit TranspositionTable(Memory& memory) : memory_(memory), slots_(kFirstSlots, &memory) {}
  TranspositionTable(const TranspositionTable&) = delete;
  TranspositionTable& operator=(const TranspositionTable&) = delete;
  ~TranspositionTable() { free_chunks(0); }

  // What `find` will read first, and what it will most likely read next, for the caller to prefetch.
  [[nodiscard]] const void* slot_for(UInt hash) const { return &slots_[place_of(hash)]; }
  [[nodiscard]] const void* likely_entry(UInt hash) const {
    for (std::size_t place = place_of(hash); slots_[place] != 0; place = (place + 1) & (slots_.size() - 1)) {
      if (((slots_[place] ^ hash) & kTag) == 0) return entry_at(slots_[place]);
    }
    return this;
  }

  /// Null if the key is not there.
  [[nodiscard, gnu::always_inline]] Entry* find(const Key& key) const {
    for (std::size_t place = place_of(key.hash); slots_[place] != 0; place = (place + 1) & (slots_.size() - 1)) {
      if (((slots_[place] ^ key.hash) & kTag) != 0) continue;
      Entry* entry = entry_at(slots_[place]);
      if (key.has_bytes(entry->key()) && (entry->bob != 0) == key.bob) return entry;
    }
    return nullptr;
  }

  /// The key must not be there yet.
  Entry& add(const Key& key, Int lo, Int hi);

  [[nodiscard]] std::size_t size() const { return size_; }
  void clear();

 private:
  // A slot holds the top of the hash, which also gives its place, and then where the entry is.
  static constexpr UInt kTag = ~UInt{0} << 34;
  static constexpr unsigned kOffsetBits = 21;  // in units of four bytes
  static constexpr std::size_t kFirstSlots = 256;

  struct Chunk {
    char* bytes;
    std::size_t size;
  };

  [[nodiscard]] std::size_t place_of(UInt hash) const { return hash >> shift_; }
  [[nodiscard]] Entry* entry_at(UInt slot) const {
    const UInt where = (slot & ~kTag) - 1;
    return reinterpret_cast<Entry*>(chunks_[where >> kOffsetBits].bytes + (where & ((UInt{1} << kOffsetBits) - 1)) * 4);
  }
  void put(UInt slot);
  void grow();
  void free_chunks(std::size_t kept);

  Memory& memory_;
  std::pmr::vector<UInt> slots_;
  unsigned shift_ = 56;
  std::vector<Chunk> chunks_;
  std::size_t used_ = 0;  // of the last chunk
  std::size_t size_ = 0;
};

}  // namespace whowins::search
