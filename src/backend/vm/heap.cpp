#include "backend/vm/heap.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "base/text.hpp"

namespace whowins::vm {
namespace {

// At least this many bytes of blocks are made between two collections, so that most runs need none.
constexpr std::size_t kLeastGarbage = std::size_t{4} << 20;

// Doubling makes growth cheap, and the extra room spares the first few reallocations.
constexpr std::size_t kExtraItems = 4;
constexpr std::size_t kExtraBlocks = 16;

// Shifting up to this many items to insert before them is quicker than making room in front.
constexpr std::size_t kFewItemsToShift = 128;

}  // namespace

void throw_bad_index(Int index, std::size_t size) {
  throw Fault{concat("the index ", index, " is out of range for a sequence of length ", size)};
}

Heap::Heap(Meter& meter)
    : meter_(meter),
      arena_(static_cast<Int*>(meter.memory().allocate(kArenaWords * sizeof(Int)))),
      next_(arena_),
      limit_(arena_),
      blocks_(&meter.memory()),
      collect_at_(kLeastGarbage),
      trail_(meter.memory()) {}

Heap::~Heap() {
  free_blocks_from(0);
  meter_.memory().deallocate(arena_, kArenaWords * sizeof(Int));
}

// Each use adds a quarter of the arena.
void Heap::open_arena_for(ArenaUse use) { limit_ = arena_ + kArenaWords / 4 * (static_cast<std::size_t>(use) + 1); }

Int* Heap::allocate_block(std::size_t words) {
  meter_.spend(steps::kBlock + steps::to_copy(words));

  // The list grows first, so that a lack of memory for it cannot leak the block.
  if (blocks_.size() == blocks_.capacity()) blocks_.reserve(2 * blocks_.size() + kExtraBlocks);
  auto* block = static_cast<Int*>(meter_.memory().allocate(words * sizeof(Int)));
  blocks_.push_back({block, words, serial_++});
  block_bytes_ += words * sizeof(Int) + sizeof(Block);
  return block;
}

// If the sequence would pass the memory limit too, the error names that limit.
void Heap::throw_too_long(UInt length) const {
  meter_.memory().expect_room(std::min(length, ~UInt{0} / sizeof(Int)) * sizeof(Int));
  throw OutOfMemory(concat("a sequence may have up to ", counted(kLongest, "element")));
}

void Heap::free_block(const Block& block) {
  meter_.memory().deallocate(block.words, block.size * sizeof(Int));
  block_bytes_ -= block.size * sizeof(Int) + sizeof(Block);
}

void Heap::free_blocks_from(UInt serial) {
  while (!blocks_.empty() && blocks_.back().serial >= serial) {
    free_block(blocks_.back());
    blocks_.pop_back();
  }
  serial_ = serial;
}

void Heap::prepare_write(Sequence& list) {
  if (is_frozen(list)) {
    throw Fault{
        "this changes a constant",
        "a cached result is one too, so change a copy, such as a[:]; what changes during play belongs in the position"};
  }

  // The trail keeps the old items, and the list gets a copy with room for one `append`.
  if (is_undoable_) trail_.push({&list, list});
  if (is_undoable_ || list.epoch == kBorrowing) move_items(list, list.size + std::size_t{1});
  list.epoch = epoch_;
}

void Heap::erase(Int list, std::size_t first, std::size_t count) {
  Sequence& object = sequence(list);
  const bool is_at_back = first + count == object.size;
  if (object.epoch != kBorrowing || (first > 0 && !is_at_back)) {
    writable(list);
    if (!is_at_back) return splice(object, first, count, {});
  } else {
    if (is_undoable_) trail_.push({&object, object});
    if (!is_at_back) object.items += count;
  }
  object.size -= static_cast<std::uint32_t>(count);
}

// Once the items of a list have left their place after its header, the word before them says how many words in front
// of them are free. A guard of 0 comes before all those, so that there always is such a word.
[[gnu::always_inline]] inline void Heap::move_items(Sequence& list, std::size_t capacity, std::size_t front_room) {
  Int* const guard = allocate(1 + front_room + capacity);
  Int* const items = guard + 1 + front_room;
  *guard = 0;
  items[-1] = static_cast<Int>(front_room);
  copy_words(list.view(), items);
  list.items = items;
  list.capacity = static_cast<std::uint32_t>(capacity);
}

// Without any capacity, a list points past its memory, which may then have been collected.
std::size_t Heap::room_in_front(const Sequence& list) {
  const bool follows_header = list.items == std::bit_cast<const Int*>(&list + 1);
  return follows_header || list.capacity == 0 ? 0 : static_cast<std::size_t>(list.items[-1]);
}

// Drops items from the front or, if `by` is negative, takes in free words there.
void Heap::move_front(Sequence& list, std::ptrdiff_t by) {
  const std::ptrdiff_t room = static_cast<std::ptrdiff_t>(room_in_front(list)) + by;
  list.items += by;
  list.size -= static_cast<std::uint32_t>(by);
  list.capacity -= static_cast<std::uint32_t>(by);
  if (room > 0) list.items[-1] = room;
}

void Heap::grow(Sequence& list, std::size_t size) {
  if (size > kLongest) throw_too_long(size);
  move_items(list, std::clamp<std::size_t>(2 * std::size_t{list.size} + kExtraItems, size, kLongest));
}

void Heap::splice(Sequence& list, std::size_t first, std::size_t count, std::span<const Int> items) {
  assert(first + count <= list.size);
  if (first == 0 && items.empty()) {
    if (count > 0) move_front(list, static_cast<std::ptrdiff_t>(count));
    return;
  }
  if (first == 0 && count == 0 && items.size() == 1 && list.size > kFewItemsToShift && list.size < kLongest / 3) {
    if (room_in_front(list) == 0) move_items(list, 2 * std::size_t{list.size}, list.size);
    move_front(list, -1);
    list.items[0] = items.front();
    return;
  }

  const std::size_t size = list.size - count + items.size();
  const std::size_t tail = list.size - first - count;
  reserve(list, size);
  meter_.charge(steps::to_copy(tail + items.size()));
  std::memmove(list.items + first + items.size(), list.items + first + count, tail * sizeof(Int));
  copy_words(items, list.items + first);
  list.size = static_cast<std::uint32_t>(size);
}

void Heap::collect(std::initializer_list<std::span<const Int>> roots) {
  assert(!blocks_.empty());
  const auto start_of = [&](std::size_t block) { return std::bit_cast<std::uintptr_t>(blocks_[block].words); };
  std::pmr::vector<std::size_t> by_address(blocks_.size(), &meter_.memory());
  std::iota(by_address.begin(), by_address.end(), 0);
  std::ranges::sort(by_address, {}, start_of);

  // All of the arena counts as alive, so it is a root too.
  std::vector<bool> live(blocks_.size());
  std::pmr::vector<std::span<const Int>> waiting(roots, &meter_.memory());
  waiting.emplace_back(arena_, next_);

  const std::uintptr_t lowest = start_of(by_address.front());
  const auto mark = [&](std::uintptr_t pointer) {
    if (pointer < lowest) return;
    const std::size_t block = *(std::ranges::upper_bound(by_address, pointer, {}, start_of) - 1);
    if (pointer - start_of(block) >= blocks_[block].size * sizeof(Int) || live[block]) return;
    live[block] = true;
    waiting.emplace_back(blocks_[block].words, blocks_[block].size);
  };
  for (const Saved& saved : trail_) {
    mark(std::bit_cast<std::uintptr_t>(saved.list));
    mark(std::bit_cast<std::uintptr_t>(saved.before.items));
  }

  std::size_t scanned = 0;
  while (!waiting.empty()) {
    const std::span<const Int> words = waiting.back();
    waiting.pop_back();
    scanned += words.size_bytes();
    // Where a pointer has 32 bits, it is the low half of its word, and a sequence keeps its size in the other half.
    static_assert(offsetof(Sequence, items) == 0);
    for (const Int word : words) mark(static_cast<std::uintptr_t>(word));
  }

  std::size_t kept = 0;
  for (std::size_t k = 0; k < blocks_.size(); ++k) {
    if (live[k]) {
      blocks_[kept++] = blocks_[k];
    } else {
      free_block(blocks_[k]);
    }
  }
  blocks_.resize(kept);

  // The next collection waits for as many new bytes as this one scanned, so that collecting takes linear time overall.
  collect_at_ = block_bytes_ + std::max(scanned, kLeastGarbage);
}

}  // namespace whowins::vm
