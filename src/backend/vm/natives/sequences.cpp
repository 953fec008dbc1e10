#include <algorithm>

#include "backend/vm/arithmetic.hpp"
#include "backend/vm/natives/natives.hpp"
#include "base/numbers.hpp"
#include "base/slice.hpp"
#include "base/text.hpp"

namespace whowins::vm::natives {
namespace {

// The items of a sequence that is about to be walked, which costs steps.
std::span<Int> walked(Machine& machine, Int value) {
  machine.meter().charge(1 + sequence(value).size / 4);
  return sequence(value).view();
}

// The arguments are the sequence, start, stop and step.
Slice slice_of(const Int* x) {
  if (x[3] == 0) throw Fault{"the step of a slice cannot be zero"};
  return {sequence(x[0]).size, x[1], x[2], x[3]};
}

// Replaces `count` items from `first` on.
void splice(Machine& machine, Sequence& list, std::size_t first, std::size_t count, std::span<const Int> items) {
  if (first == 0 && items.empty()) {  // so that a list can serve as a queue
    list = {list.items + count, list.size - static_cast<std::uint32_t>(count),
            list.capacity - static_cast<std::uint32_t>(count), list.epoch};
    return;
  }
  const std::size_t size = list.size - count + items.size();
  const std::size_t tail = list.size - first - count;
  machine.heap().reserve(list, size);
  machine.meter().charge((tail + items.size()) / 8);
  std::memmove(list.items + first + items.size(), list.items + first + count, tail * sizeof(Int));
  Heap::copy_words(items, list.items + first);
  list.size = static_cast<std::uint32_t>(size);
}

std::span<Int>::iterator find_item(Machine& machine, std::span<Int> items, Int value, const Type& type) {
  const auto found =
      type.is(TypeKind::number)
          ? std::ranges::find(items, value)
          : std::ranges::find_if(items, [&](Int item) { return equal(item, value, type, machine.meter()); });
  machine.meter().charge(static_cast<UInt>(found - items.begin()) / 4);
  return found;
}

[[noreturn]] void not_found(Machine& machine, Int value, const Type& type) {
  throw Fault{concat(game::brief(to_datum(value, type, machine.meter()), 40), " is not in the sequence")};
}

// Positions are short and nearly sorted. The two places may be the same.
constexpr std::size_t kFewItems = 24;
void sort_by_insertion(std::span<const Int> from, Int* to) {
  for (std::size_t k = 0; k < from.size(); ++k) {
    const Int item = from[k];
    std::size_t place = k;
    for (; place > 0 && to[place - 1] > item; --place) to[place] = to[place - 1];
    to[place] = item;
  }
}

void sort_items(Machine& machine, std::span<Int> items, const Type& type, bool descending) {
  machine.meter().spend(items.size() * static_cast<UInt>(std::bit_width(items.size())) / 8);
  if (type.is(TypeKind::number)) {
    if (items.size() <= kFewItems) {
      sort_by_insertion(items, items.data());
    } else {
      std::ranges::sort(items);
    }
    if (descending) std::ranges::reverse(items);
    return;
  }
  // Equal lists can be told apart by changing one, so ties keep their order.
  std::pmr::vector<std::pair<Int, std::size_t>> ranked(&machine.meter().memory());
  ranked.reserve(items.size());
  for (const Int item : items) ranked.emplace_back(item, ranked.size());
  std::ranges::sort(ranked, [&](const auto& a, const auto& b) {
    const int order = compare(a.first, b.first, type, machine.meter());
    return order == 0 ? a.second < b.second : (order < 0) != descending;
  });
  for (std::size_t k = 0; k < items.size(); ++k) items[k] = ranked[k].first;
}

// Of equal items it gives the first, as Python does.
template <bool IsGreatest>
Int extreme(Machine& machine, Int all, const Type& type) {
  const std::span<const Int> items = walked(machine, all);
  if (items.empty()) throw Fault{concat(IsGreatest ? "max" : "min", "() of an empty sequence"), "give it a 'default='"};
  if (type.is(TypeKind::number)) return IsGreatest ? std::ranges::max(items) : std::ranges::min(items);

  const auto is_less = [&](Int a, Int b) { return compare(a, b, type, machine.meter()) < 0; };
  return IsGreatest ? std::ranges::max(items, is_less) : std::ranges::min(items, is_less);
}

}  // namespace

Int order(Machine& machine, const Int* x, const NativeCall& call) {
  return compare(x[0], x[1], *call.type, machine.meter());
}

Int differ(Machine& machine, const Int* x, const NativeCall& call) {
  return Int{!equal(x[0], x[1], *call.type, machine.meter())};
}

Int concatenate(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const std::span<const Int> left = sequence(x[0]).view();
  const std::span<const Int> right = sequence(x[1]).view();
  const Sequence& both = machine.heap().make(left.size() + right.size());
  Heap::copy_words(left, both.items);
  Heap::copy_words(right, both.items + left.size());
  return address(both);
}

Int repeat(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const std::span<const Int> items = sequence(x[0]).view();
  // The bound keeps the product within 64 bits, and is still past the longest sequence.
  const auto times = static_cast<UInt>(std::clamp<Int>(x[1], 0, Int{1} << 32));
  const Sequence& all = machine.heap().make(items.size() * times);
  if (items.size() == 1) std::ranges::fill(all.view(), items[0]);
  for (std::size_t at = 0; items.size() > 1 && at < all.size; at += items.size())
    Heap::copy_words(items, all.items + at);
  return address(all);
}

Int slice(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Slice range = slice_of(x);
  const std::span<Int> items = sequence(x[0]).view();
  if (range.step == 1) return address(machine.heap().copy(items.subspan(range.at(0), range.count)));

  const Sequence& part = machine.heap().make(range.count);
  for (std::size_t k = 0; k < range.count; ++k) part.items[k] = items[range.at(k)];
  return address(part);
}

// A string never changes, so a stretch of it need not be copied.
Int slice_string(Machine& machine, const Int* x, const NativeCall& call) {
  const Slice range = slice_of(x);
  if (range.step != 1) return slice(machine, x, call);
  return address(machine.heap().share(sequence(x[0]).view().subspan(range.at(0), range.count)));
}

Int set_slice(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Slice range = slice_of(x);
  const std::span<const Int> items =
      (x[4] == x[0] ? machine.heap().copy(sequence(x[4]).view()) : sequence(x[4])).view();
  Sequence& list = machine.heap().writable(x[0]);
  if (range.step == 1) {
    splice(machine, list, range.at(0), range.count, items);
    return 0;
  }
  if (items.size() != range.count) {
    throw Fault{concat("cannot assign ", counted(items.size(), "value"), " to a slice with a step and the length ",
                       range.count)};
  }
  machine.meter().charge(range.count / 4);
  for (std::size_t k = 0; k < range.count; ++k) list.items[range.at(k)] = items[k];
  return 0;
}

Int erase_slice(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Slice range = slice_of(x);
  Sequence& list = machine.heap().writable(x[0]);
  if (range.step == 1) {
    splice(machine, list, range.at(0), range.count, {});
    return 0;
  }
  std::uint32_t kept = 0;
  for (std::size_t k = 0, gone = 0; const Int item : walked(machine, x[0])) {
    const bool goes = gone < range.count && k == range.at(range.step > 0 ? gone : range.count - 1 - gone);
    if (goes) {
      ++gone;
    } else {
      list.items[kept++] = item;
    }
    ++k;
  }
  list.size = kept;
  return 0;
}

Int copy(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  return address(machine.heap().copy(sequence(x[0]).view()));
}

Int contains(Machine& machine, const Int* x, const NativeCall& call) {
  const std::span<Int> items = sequence(x[0]).view();
  return Int{find_item(machine, items, x[1], *call.type) != items.end()};
}

Int count(Machine& machine, const Int* x, const NativeCall& call) {
  const std::span<Int> items = walked(machine, x[0]);
  if (call.type->is(TypeKind::number)) return std::ranges::count(items, x[1]);
  return std::ranges::count_if(items, [&](Int item) { return equal(item, x[1], *call.type, machine.meter()); });
}

Int index(Machine& machine, const Int* x, const NativeCall& call) {
  const Slice range(sequence(x[0]).size, x[2], x[3], 1);
  const std::span<Int> items = sequence(x[0]).view().subspan(range.at(0), range.count);
  const auto found = find_item(machine, items, x[1], *call.type);
  if (found == items.end()) not_found(machine, x[1], *call.type);
  return range.first + (found - items.begin());
}

Int least(Machine& machine, const Int* x, const NativeCall& call) { return extreme<false>(machine, x[0], *call.type); }

Int greatest(Machine& machine, const Int* x, const NativeCall& call) {
  return extreme<true>(machine, x[0], *call.type);
}

Int sum(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  Int total = 0;
  for (const Int item : walked(machine, x[0])) total = checked_add(total, item);
  return total;
}

Int xor_of(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  Int total = 0;
  for (const Int item : walked(machine, x[0])) total ^= item;
  return total;
}

Int mex(Machine& machine, const Int* x, const NativeCall& /*call*/) { return whowins::mex(walked(machine, x[0])); }

Int extend(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  Sequence& list = machine.heap().writable(x[0]);
  const std::span<const Int> items = sequence(x[1]).view();  // stays valid even if it is the list's own
  if (!items.empty()) splice(machine, list, list.size, 0, items);
  return 0;
}

Int insert(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  Sequence& list = machine.heap().writable(x[0]);
  splice(machine, list, Slice(list.size, x[1], std::nullopt, 1).at(0), 0, {x + 2, 1});
  return 0;
}

Int pop(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  Sequence& list = machine.heap().writable(x[0]);
  if (list.size == 0) throw Fault{"cannot remove from an empty list"};
  const Int& place = item_at(list, x[1]);
  const Int item = place;
  if (x[1] == -1) {
    --list.size;
  } else {
    splice(machine, list, static_cast<std::size_t>(&place - list.items), 1, {});
  }
  return item;
}

Int reverse(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  machine.heap().writable(x[0]);
  std::ranges::reverse(walked(machine, x[0]));
  return 0;
}

Int sort(Machine& machine, const Int* x, const NativeCall& call) {
  sort_items(machine, machine.heap().writable(x[0]).view(), *call.type, x[1] != 0);
  return 0;
}

Int sorted(Machine& machine, const Int* x, const NativeCall& call) {
  const std::span<const Int> items = sequence(x[0]).view();
  if (call.type->is(TypeKind::number) && x[1] == 0 && items.size() <= kFewItems) {
    const Sequence& list = machine.heap().make(items.size());
    sort_by_insertion(items, list.items);
    return address(list);
  }
  const Sequence& list = machine.heap().copy(items);
  sort_items(machine, list.view(), *call.type, x[1] != 0);
  return address(list);
}

}  // namespace whowins::vm::natives
