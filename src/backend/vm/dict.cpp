#include "backend/vm/dict.hpp"

#include <algorithm>
#include <array>

#include "backend/vm/comparing.hpp"

namespace whowins::vm {
namespace {

constexpr std::size_t kEntryWords = sizeof(Dict::Entry) / sizeof(Int);
// Up to this many entries, comparing their hashes one by one is as quick as a table, and spares making one.
constexpr std::size_t kFewEntries = 8;

// Any other slot holds the index that an entry has or once had. Erasing leaves the slots alone, so that the keys which
// were placed further on can still be found.
constexpr Int kFreeSlot = -1;

Int entry_hash(Int key, const Type& type, Meter& meter) {
  return static_cast<Int>(hash_of(key, type, meter) & kIntMax);
}

void occupy_slot(std::span<Int> slots, Int hash, std::size_t index) {
  const std::size_t mask = slots.size() - 1;
  std::size_t place = static_cast<std::size_t>(hash) & mask;
  while (slots[place] != kFreeSlot) place = (place + 1) & mask;
  slots[place] = static_cast<Int>(index);
}

}  // namespace

Dict Dict::make(Int factory, Heap& heap) {
  const Dict dict(address(heap.make(sizeof(Header) / sizeof(Int))));
  dict.header() = {.factory = factory, .entries = address(heap.make(0)), .slots = kNone};
  return dict;
}

std::span<Dict::Entry> Dict::entries() const {
  const Sequence& words = sequence(header().entries);
  return {std::bit_cast<Entry*>(words.items), words.size / kEntryWords};
}

Dict Dict::copy(Heap& heap) const {
  const Dict copy(address(heap.copy(sequence(value_).view())));
  for (Int* part : {&copy.header().entries, &copy.header().slots}) {
    if (*part != kNone) *part = address(heap.copy(sequence(*part).view()));
  }
  return copy;
}

Dict::Entry* Dict::find(Int key, const Type& type, Meter& meter) const {
  return find(key, entry_hash(key, type, meter), type, meter);
}

Dict::Entry* Dict::find(Int key, Int hash, const Type& type, Meter& meter) const {
  meter.charge(steps::kLookUp);
  const std::span<Entry> all = entries();
  const auto matches = [&](const Entry& entry) {
    return entry.hash == hash && (entry.key == key || equal(entry.key, key, type, meter));
  };
  if (header().slots == kNone) {
    const auto found = std::ranges::find_if(all, matches);
    return found == all.end() ? nullptr : &*found;
  }

  const std::span<const Int> slots = sequence(header().slots).view();
  const std::size_t mask = slots.size() - 1;
  for (std::size_t place = static_cast<std::size_t>(hash) & mask; slots[place] != kFreeSlot;
       place = (place + 1) & mask) {
    const auto index = static_cast<std::size_t>(slots[place]);
    if (index < all.size() && matches(all[index])) return &all[index];
  }
  return nullptr;
}

// Making the entries writable may move them.
Dict::Entry& Dict::writable(const Entry& entry, Heap& heap) const {
  const auto index = static_cast<std::size_t>(&entry - entries().data());
  heap.writable(value_);
  heap.writable(header().entries);
  return entries()[index];
}

// Makes sure that one more entry leaves a third of the slots free. New slots come with new entries, without the erased.
void Dict::make_room(Heap& heap) const {
  const bool has_room = header().slots == kNone
                            ? entries().size() < kFewEntries
                            : 3 * (header().filled_slots + 1) <= 2 * Int{sequence(header().slots).size};
  if (has_room) return;

  const Sequence& slots = heap.make(std::bit_ceil(UInt{2} * (size() + kFewEntries)));
  std::ranges::fill(slots.view(), kFreeSlot);
  Sequence& kept = heap.make(0, kEntryWords * (UInt{2} * slots.size / 3));
  for_each([&](const Entry& entry) {
    occupy_slot(slots.view(), entry.hash, kept.size / kEntryWords);
    for (const Int word : {entry.key, entry.mapped, entry.hash}) kept.items[kept.size++] = word;
  });
  header() = {.size = header().size,
              .factory = factory(),
              .entries = address(kept),
              .slots = address(slots),
              .filled_slots = header().size};
}

void Dict::set(Int key, Int mapped, const Type& key_type, Heap& heap) const {
  const Int hash = entry_hash(key, key_type, heap.meter());
  if (const Entry* entry = find(key, hash, key_type, heap.meter())) {
    writable(*entry, heap).mapped = mapped;
    return;
  }

  // A cache is used again after a limit has stopped a run, so all that can throw comes before the first change.
  heap.writable(value_);
  make_room(heap);
  Sequence& words = heap.writable(header().entries);
  heap.reserve(words, words.size + kEntryWords);
  if (header().slots != kNone) {
    occupy_slot(heap.writable(header().slots).view(), hash, entries().size());
    ++header().filled_slots;
  }
  for (const Int word : {key, mapped, hash}) words.items[words.size++] = word;
  ++header().size;
}

void Dict::erase(Int key, const Type& type, Heap& heap) const {
  const Entry* entry = find(key, type, heap.meter());
  if (entry == nullptr) return;
  if (size() == 1) return clear(heap);

  writable(*entry, heap) = {.hash = -1};
  --header().size;
  while (entries().back().hash < 0) sequence(header().entries).size -= std::uint32_t{kEntryWords};
  while (entries()[static_cast<std::size_t>(header().first)].hash < 0) ++header().first;
}

void Dict::clear(Heap& heap) const {
  heap.writable(value_);
  header() = {.factory = factory(), .entries = address(heap.make(0)), .slots = kNone};
}

}  // namespace whowins::vm
