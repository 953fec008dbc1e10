#include "backend/vm/set.hpp"

#include <algorithm>

#include "backend/vm/comparing.hpp"
#include "backend/vm/steps.hpp"

namespace whowins::vm {
namespace {

// A chunk is never empty, and is split in two when it passes this size. Moving its members then costs about as much as
// finding the place.
constexpr std::size_t kLongestChunk = 128;

// Calls `use` with the order of the members, which for numbers is a single instruction.
template <class Use>
auto with_order(const Type& type, Meter& meter, const Use& use) {
  if (is_plain_number(type)) return use(std::less<Int>());
  return use([&](Int a, Int b) { return compare_members(a, b, type, meter) < 0; });
}

}  // namespace

Set Set::of_sorted(std::span<const Int> members, Heap& heap) {
  const Sequence& set = heap.make(1 + (members.size() + kLongestChunk - 1) / kLongestChunk);
  set.items[0] = std::ssize(members);
  for (Int& chunk : set.view().subspan(1)) {
    const std::size_t size = std::min(members.size(), kLongestChunk);
    chunk = address(heap.copy(members.first(size)));
    members = members.subspan(size);
  }
  return Set(address(set));
}

Set Set::of_any(std::span<Int> items, const Type& member, Heap& heap) {
  heap.meter().spend(1 + steps::to_sort(items.size()));
  return with_order(member, heap.meter(), [&](auto is_less) {
    std::ranges::sort(items, is_less);
    const auto repeats = std::ranges::unique(items, [&](Int earlier, Int later) { return !is_less(earlier, later); });
    return of_sorted({items.begin(), repeats.begin()}, heap);
  });
}

Set Set::copy(Heap& heap) const {
  const Set copy(address(heap.copy(sequence(value_).view())));
  for (Int& chunk : copy.chunks()) chunk = address(heap.copy(sequence(chunk).view()));
  return copy;
}

Set::Place Set::locate(Int member, const Type& type, Meter& meter) const {
  const std::span<const Int> all = chunks();
  if (all.empty()) return {};

  meter.charge(steps::to_search(size()));
  return with_order(type, meter, [&](auto is_less) {
    // What is beyond all members belongs in the last chunk.
    const auto ends_too_soon = [&](Int chunk) { return is_less(sequence(chunk).view().back(), member); };
    const auto chunk = std::partition_point(all.begin(), all.end() - 1, ends_too_soon);
    const std::span<const Int> members = sequence(*chunk).view();
    const auto place = std::ranges::lower_bound(members, member, is_less);
    return Place{static_cast<std::size_t>(chunk - all.begin()), static_cast<std::size_t>(place - members.begin()),
                 place != members.end() && !is_less(member, *place)};
  });
}

void Set::add(Int member, const Type& type, Heap& heap) const {
  const Place place = locate(member, type, heap.meter());
  if (place.is_there) return;

  Sequence& set = heap.writable(value_);
  if (size() == 0) heap.append(value_, address(heap.make(0)));
  Sequence& chunk = heap.writable(chunks()[place.chunk]);
  heap.splice(chunk, place.index, 0, {&member, 1});
  ++set.items[0];
  if (chunk.size <= kLongestChunk) return;

  const Int upper_half = address(heap.copy(chunk.view().subspan(kLongestChunk / 2)));
  heap.splice(set, 1 + place.chunk + 1, 0, {&upper_half, 1});
  chunk.size = kLongestChunk / 2;
}

void Set::erase(Int member, const Type& type, Heap& heap) const {
  const Place place = locate(member, type, heap.meter());
  if (!place.is_there) return;

  Sequence& set = heap.writable(value_);
  --set.items[0];
  if (const Int chunk = chunks()[place.chunk]; sequence(chunk).size > 1) {
    heap.splice(heap.writable(chunk), place.index, 1, {});
  } else {
    heap.splice(set, 1 + place.chunk, 1, {});
  }
}

void Set::clear(Heap& heap) const {
  Sequence& set = heap.writable(value_);
  set.size = 1;
  set.items[0] = 0;
}

}  // namespace whowins::vm
