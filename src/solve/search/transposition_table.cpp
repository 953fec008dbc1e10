#include "solve/search/transposition_table.hpp"

#include <algorithm>
#include <utility>

namespace whowins::search {

Entry& TranspositionTable::add(const Key& key, Int lo, Int hi) {
  constexpr std::size_t kFirstChunk = 16 << 10;
  constexpr std::size_t kLargestChunk = std::size_t{4} << kOffsetBits;
  constexpr std::size_t kMostChunks = (~kTag >> kOffsetBits) - 1;
  const std::size_t bytes = (sizeof(Entry) + key.bytes.size() + 3) / 4 * 4;
  if (4 * (size_ + 1) > 3 * slots_.size()) grow();
  if (chunks_.empty() || used_ + bytes > chunks_.back().size || used_ >= kLargestChunk) {
    if (chunks_.size() == kMostChunks) throw OutOfMemory("the table of positions is full");
    const std::size_t size =
        std::max(bytes, chunks_.empty() ? kFirstChunk : std::min(2 * chunks_.back().size, kLargestChunk));
    chunks_.reserve(chunks_.size() + 1);
    chunks_.push_back({static_cast<char*>(memory_.allocate(size)), size});
    used_ = 0;
  }
  char* place = chunks_.back().bytes + used_;
  put((key.hash & kTag) | (((chunks_.size() - 1) << kOffsetBits | used_ / 4) + 1));
  used_ += bytes;
  ++size_;
  std::ranges::copy(key.bytes, place + sizeof(Entry));
  constexpr std::uint32_t kSizeBits = (1U << 27) - 1;
  return *new (place)
      Entry{lo, hi, 0, static_cast<std::uint32_t>(key.bytes.size()) & kSizeBits, key.bob ? 1U : 0U, 0, 0};
}

void TranspositionTable::put(UInt slot) {
  std::size_t place = place_of(slot);
  while (slots_[place] != 0) place = (place + 1) & (slots_.size() - 1);
  slots_[place] = slot;
}

void TranspositionTable::grow() {
  if ((UInt{1} << (shift_ - 1) & kTag) == 0) throw OutOfMemory("the table of positions is full");
  std::pmr::vector<UInt> old(2 * slots_.size(), &memory_);
  old.swap(slots_);
  --shift_;
  for (const UInt slot : old) {
    if (slot != 0) put(slot);
  }
}

void TranspositionTable::free_chunks(std::size_t kept) {
  for (; chunks_.size() > kept; chunks_.pop_back()) memory_.deallocate(chunks_.back().bytes, chunks_.back().size);
}

void TranspositionTable::clear() {
  if (size_ == 0) return;
  free_chunks(1);
  used_ = size_ = 0;
  slots_.assign(kFirstSlots, 0);
  slots_.shrink_to_fit();
  shift_ = 56;
}

}  // namespace whowins::search
