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
    if (bytes.size() < sizeof(std::uint32_t) || bytes.size() > 2 * sizeof(UInt)) return other == bytes;
    return bytes.size() >= sizeof(UInt) ? ends_match<UInt>(other) : ends_match<std::uint32_t>(other);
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

/// No value reaches this, so it can stand for a bound that is not known.
inline constexpr Int kInfinity = kIntMax;

/// These bound the value of a position to its mover.
struct Bounds {
  Int lo;
  Int hi;
};

/// What is known of a position. Its whole key follows it in memory, so two positions are never taken for one.
struct Entry {
  /// Only the table can read these. They are two bounds of 15 bits or, if `is_wide`, the index of two larger ones.
  std::uint32_t bounds : 31;
  std::uint32_t is_wide : 1;
  /// Each search has its own use for this, and it starts as 0.
  std::uint32_t number;
  std::uint32_t key_size : game::kPositionSizeBits;
  std::uint32_t bob : 1;
  /// The position lies on the path that is being searched, so meeting it again closes a cycle.
  std::uint32_t on_stack : 1;
  /// How often alpha-beta has searched it under a window.
  std::uint32_t searches : 3;

  [[nodiscard]] game::Bytes key() const { return {reinterpret_cast<const char*>(this + 1), key_size}; }
  [[nodiscard]] bool has(const Key& other) const { return other.has_bytes(key()) && (bob != 0) == other.bob; }
};

/// A hash table with linear probing, whose entries never move and are never replaced. They lie in chunks of memory, and
/// a slot of the table points to one.
class TranspositionTable {
 public:
  explicit TranspositionTable(Memory& memory)
      : memory_(memory), slots_(std::size_t{1} << kFirstSlotBits, &memory), wide_bounds_(&memory) {}
  TranspositionTable(const TranspositionTable&) = delete;
  TranspositionTable& operator=(const TranspositionTable&) = delete;
  ~TranspositionTable() { free_chunks(0); }

  // These let a caller overlap the cache misses of several look-ups. The first gives what `find` will read first.
  [[nodiscard]] const void* slot_for(UInt hash) const { return &slots_[place_of(hash)]; }
  /// Returns the first entry whose hash starts like this one, without reading it. Null means that the key is not there.
  [[nodiscard]] Entry* likely_entry(UInt hash) const {
    for (std::size_t place = place_of(hash); slots_[place] != kEmptySlot; place = place_after(place)) {
      if (((slots_[place] ^ hash) & kTagMask) == 0) return entry_at(slots_[place]);
    }
    return nullptr;
  }

  /// Returns null if the key is not there.
  [[nodiscard, gnu::always_inline]] Entry* find(const Key& key) const {
    for (std::size_t place = place_of(key.hash); slots_[place] != kEmptySlot; place = place_after(place)) {
      if (((slots_[place] ^ key.hash) & kTagMask) != 0) continue;
      Entry* entry = entry_at(slots_[place]);
      if (entry->has(key)) return entry;
    }
    return nullptr;
  }

  /// Returns the entry of a key, which is added with infinite bounds if it is not there.
  Entry& entry_of(const Key& key) {
    Entry* entry = find(key);
    return entry != nullptr ? *entry : add(key);
  }

  [[nodiscard]] Bounds bounds_of(const Entry& entry) const {
    if (entry.is_wide != 0) return wide_bounds_[entry.bounds];
    return {widened(entry.bounds), widened(std::uint32_t{entry.bounds} >> kNarrowBits)};
  }
  void set_bounds(Entry& entry, Bounds bounds);

  [[nodiscard]] std::size_t size() const { return size_; }
  void clear();

 private:
  // A slot is one word, so that a probe touches few cache lines. From the top down it holds:
  // - the tag, which is the top of the hash. It gives the slot's place too, so growing needs no key;
  // - the entry's chunk, and its offset there in units of `kEntryAlignment`, plus 1 so that no slot in use is 0.
  // That allows for 2^30 slots, and 64 GiB of entries in chunks of 8 MiB.
  static constexpr unsigned kChunkBits = 13;
  static constexpr unsigned kOffsetBits = 21;
  static constexpr UInt kTagMask = ~UInt{0} << (kChunkBits + kOffsetBits);
  static constexpr UInt kEmptySlot = 0;

  // The table starts small, because an input may clear it for each of a million cases.
  static constexpr unsigned kFirstSlotBits = 8;

  static constexpr std::size_t kEntryAlignment = alignof(Entry);

  // A narrow bound is stored as its distance from the least one. That and the greatest stand for the infinities.
  static constexpr unsigned kNarrowBits = 15;
  static constexpr Int kNarrowInfinity = (Int{1} << (kNarrowBits - 1)) - 1;
  static Int widened(std::uint32_t bits) {
    const Int bound = Int{bits % (1U << kNarrowBits)} - kNarrowInfinity;
    if (bound == kNarrowInfinity) return kInfinity;
    return bound == -kNarrowInfinity ? -kInfinity : bound;
  }

  struct Chunk {
    char* bytes;
    std::size_t size;
  };

  [[nodiscard]] std::size_t place_of(UInt hash) const { return static_cast<std::size_t>(hash >> shift_); }
  [[nodiscard]] std::size_t place_after(std::size_t place) const { return (place + 1) & (slots_.size() - 1); }
  [[nodiscard]] Entry* entry_at(UInt slot) const {
    const UInt where = (slot & ~kTagMask) - 1;
    const Chunk& chunk = chunks_[static_cast<std::size_t>(where >> kOffsetBits)];
    return reinterpret_cast<Entry*>(chunk.bytes + (where & ((UInt{1} << kOffsetBits) - 1)) * kEntryAlignment);
  }
  Entry& add(const Key& key);
  void add_chunk(std::size_t least_bytes);
  void put(UInt slot);
  void grow();
  void free_chunks(std::size_t kept);

  Memory& memory_;
  std::pmr::vector<UInt> slots_;
  unsigned shift_ = 64 - kFirstSlotBits;  // takes a hash down to a place
  std::vector<Chunk> chunks_;
  std::pmr::vector<Bounds> wide_bounds_;
  std::size_t used_ = 0;  // the bytes of the last chunk that hold entries
  std::size_t size_ = 0;
};

}  // namespace whowins::search
