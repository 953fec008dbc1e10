#include "solve/search/transposition_table.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace whowins::search {

void TranspositionTable::set_bounds(Entry& entry, Bounds bounds) {
  constexpr std::size_t kMask = (std::size_t{1} << 2 * kNarrowBits) - 1;
  const auto is_narrow = [](Int bound) { return magnitude(bound) < kNarrowInfinity || magnitude(bound) == kInfinity; };
  const auto narrowed = [](Int bound) {
    return static_cast<std::size_t>(std::clamp(bound, -kNarrowInfinity, kNarrowInfinity) + kNarrowInfinity);
  };

  if (entry.is_wide != 0) {
    wide_bounds_[entry.bounds] = bounds;
  } else if (is_narrow(bounds.lo) && is_narrow(bounds.hi)) {
    entry.bounds = (narrowed(bounds.hi) << kNarrowBits | narrowed(bounds.lo)) & kMask;
  } else {
    // The table has fewer than 2^30 entries, so the index fits.
    wide_bounds_.push_back(bounds);
    entry.bounds = (wide_bounds_.size() - 1) & kMask;
    entry.is_wide = 1;
  }
}

Entry& TranspositionTable::add(const Key& key) {
  constexpr std::uint32_t kLargestKey = (1U << game::kPositionSizeBits) - 1;

  // Linear probing slows down sharply once more than three slots in four are full.
  if (4 * (size_ + 1) > 3 * slots_.size()) grow();

  // A chunk that was made for one huge key may have room past the last offset that a slot can hold.
  const std::size_t units = (sizeof(Entry) + key.bytes.size() + kEntryAlignment - 1) / kEntryAlignment;
  const std::size_t bytes = units * kEntryAlignment;
  if (chunks_.empty() || used_ + bytes > chunks_.back().size || used_ >= kEntryAlignment << kOffsetBits) {
    add_chunk(bytes);
  }

  char* place = chunks_.back().bytes + used_;
  put((key.hash & kTagMask) | ((UInt{chunks_.size() - 1} << kOffsetBits | used_ / kEntryAlignment) + 1));
  used_ += bytes;
  ++size_;
  std::ranges::copy(key.bytes, place + sizeof(Entry));
  constexpr std::uint32_t kInfiniteBounds = 2 * kNarrowInfinity << kNarrowBits;
  return *new (place) Entry{.bounds = kInfiniteBounds,
                            .is_wide = 0,
                            .number = 0,
                            .key_size = static_cast<std::uint32_t>(key.bytes.size()) & kLargestKey,
                            .bob = key.bob ? 1U : 0U,
                            .on_stack = 0,
                            .searches = 0};
}

// Chunks double in size, so that a small search takes little memory and a large one makes few allocations.
void TranspositionTable::add_chunk(std::size_t least_bytes) {
  constexpr std::size_t kFirstChunk = 16 << 10;
  constexpr std::size_t kLargestChunk = kEntryAlignment << kOffsetBits;
  constexpr std::size_t kMostChunks = (std::size_t{1} << kChunkBits) - 2;  // so that adding 1 cannot reach the tag
  if (chunks_.size() == kMostChunks) throw OutOfMemory("the table of positions is full");

  const std::size_t size =
      std::max(least_bytes, chunks_.empty() ? kFirstChunk : std::min(2 * chunks_.back().size, kLargestChunk));
  chunks_.reserve(chunks_.size() + 1);  // first, so that the chunk cannot leak
  chunks_.push_back({static_cast<char*>(memory_.allocate(size)), size});
  used_ = 0;
}

void TranspositionTable::put(UInt slot) {
  assert(slot != kEmptySlot);
  std::size_t place = place_of(slot);
  while (slots_[place] != kEmptySlot) place = place_after(place);
  slots_[place] = slot;
}

void TranspositionTable::grow() {
  // One more bit of the hash must give the place, and a slot has only those of its tag.
  if ((UInt{1} << (shift_ - 1) & kTagMask) == 0) throw OutOfMemory("the table of positions is full");

  std::pmr::vector<UInt> old(2 * slots_.size(), &memory_);
  old.swap(slots_);
  --shift_;
  for (const UInt slot : old) {
    if (slot != kEmptySlot) put(slot);
  }
}

void TranspositionTable::free_chunks(std::size_t kept) {
  for (; chunks_.size() > kept; chunks_.pop_back()) memory_.deallocate(chunks_.back().bytes, chunks_.back().size);
}

void TranspositionTable::clear() {
  if (size_ == 0) return;
  free_chunks(1);
  used_ = 0;
  size_ = 0;
  slots_.assign(std::size_t{1} << kFirstSlotBits, kEmptySlot);
  slots_.shrink_to_fit();
  wide_bounds_.clear();
  wide_bounds_.shrink_to_fit();
  shift_ = 64 - kFirstSlotBits;
}

}  // namespace whowins::search
