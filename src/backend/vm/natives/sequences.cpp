#include <algorithm>

#include "backend/vm/arithmetic.hpp"
#include "backend/vm/comparing.hpp"
#include "backend/vm/natives/natives.hpp"
#include "backend/vm/steps.hpp"
#include "base/numbers.hpp"
#include "base/slice.hpp"
#include "base/text.hpp"

namespace whowins::vm::natives {
namespace {

// Returns the items of a sequence, and counts the steps of looking at them all.
std::span<Int> scan(Machine& machine, Int value) {
  machine.meter().charge(1 + steps::to_scan(sequence(value).size));
  return sequence(value).view();
}

[[gnu::always_inline]] inline Slice slice_of(Int whole, Int start, Int stop, Int step) {
  if (step == 0) throw Fault{"the step of a slice cannot be zero"};
  return {sequence(whole).size, start, stop, step};
}

[[gnu::always_inline]] inline std::span<Int>::iterator find_item(Machine& machine, std::span<Int> items, Int value,
                                                                 const Type& type) {
  const auto found =
      type.is(TypeKind::number)
          ? std::ranges::find(items, value)
          : std::ranges::find_if(items, [&](Int item) { return equal(item, value, type, machine.meter()); });
  machine.meter().charge(steps::to_scan(static_cast<UInt>(found - items.begin())));
  return found;
}

[[noreturn]] void throw_not_found(Machine& machine, Int value, const Type& type) {
  // The value leaves room for the rest of the message on one line.
  constexpr std::size_t kValueWidth = 40;
  throw Fault{concat(game::brief(to_value(value, type, machine.meter()), kValueWidth), " is not in the sequence")};
}

// Most lists that are sorted are positions, which are short and nearly in order. Up to this length, sorting them by
// insertion beats the general algorithm.
constexpr std::size_t kFewItems = 24;

// `to` may point to the items of `from`.
[[gnu::always_inline]] inline void sort_by_insertion(std::span<const Int> from, Int* to) {
  for (std::size_t k = 0; k < from.size(); ++k) {
    const Int item = from[k];
    std::size_t place = k;
    for (; place > 0 && to[place - 1] > item; --place) to[place] = to[place - 1];
    to[place] = item;
  }
}

void sort_items(Machine& machine, std::span<Int> items, const Type& type, bool descending) {
  machine.meter().spend(steps::to_sort(items.size()));
  if (is_plain_number(type)) {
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

// Of equal items, this gives the first, as Python does.
template <bool IsGreatest>
Int extreme(Machine& machine, Int all, const Type& type) {
  const std::span<const Int> items = scan(machine, all);
  if (items.empty()) throw Fault{concat(IsGreatest ? "max" : "min", "() of an empty sequence"), "give it a 'default='"};
  if (is_plain_number(type)) return IsGreatest ? std::ranges::max(items) : std::ranges::min(items);

  const auto is_less = [&](Int a, Int b) { return compare(a, b, type, machine.meter()) < 0; };
  return IsGreatest ? std::ranges::max(items, is_less) : std::ranges::min(items, is_less);
}

}  // namespace

Int order(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [a, b] = take<2>(arguments);
  return compare(a, b, *call.type, machine.meter());
}

Int differ(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [a, b] = take<2>(arguments);
  if (a == b) return 0;
  // Most strings that are compared in a move are short, and differ in their first character.
  if (call.type->is(TypeKind::string) && a != kNone && b != kNone && sequence(a).size > 0 && sequence(b).size > 0 &&
      sequence(a).items[0] != sequence(b).items[0]) {
    return 1;
  }
  return Int{!equal(a, b, *call.type, machine.meter())};
}

Int concatenate(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [first, second] = take<2>(arguments);
  const std::span<const Int> left = sequence(first).view();
  const std::span<const Int> right = sequence(second).view();
  const Sequence& both = machine.heap().make(left.size() + right.size());
  Heap::copy_words(left, both.items);
  Heap::copy_words(right, both.items + left.size());
  return address(both);
}

Int repeat(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [pattern, repeats] = take<2>(arguments);
  const std::span<const Int> items = sequence(pattern).view();
  // The bound keeps the product within 64 bits, and is still past the longest sequence.
  const auto times = static_cast<UInt>(std::clamp<Int>(repeats, 0, Int{1} << 32));
  const Sequence& all = machine.heap().make(items.size() * times);

  if (items.size() == 1) {
    std::ranges::fill(all.view(), items[0]);
  } else {
    for (std::size_t at = 0; at < all.size; at += items.size()) Heap::copy_words(items, all.items + at);
  }
  return address(all);
}

Int slice(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [whole, start, stop, step] = take<4>(arguments);
  const Slice range = slice_of(whole, start, stop, step);
  if (range.step == 1) return address(machine.heap().stretch_of(sequence(whole), range.at(0), range.count));

  const std::span<const Int> items = sequence(whole).view();
  const Sequence& part = machine.heap().make(range.count);
  for (std::size_t k = 0; k < range.count; ++k) part.items[k] = items[range.at(k)];
  return address(part);
}

// A string never changes, so a stretch of it need not be copied.
Int slice_string(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [whole, start, stop, step] = take<4>(arguments);
  const Slice range = slice_of(whole, start, stop, step);
  if (range.step != 1) return slice(machine, arguments, call);
  return address(machine.heap().share(sequence(whole).view().subspan(range.at(0), range.count)));
}

Int set_slice(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [target, start, stop, step, source] = take<5>(arguments);
  const Slice range = slice_of(target, start, stop, step);
  // In `a[i:j] = a`, the new items must not change while they are put in.
  const std::span<const Int> items =
      (source == target ? machine.heap().copy(sequence(source).view()) : sequence(source)).view();
  Sequence& list = machine.heap().writable(target);
  if (range.step == 1) {
    machine.heap().splice(list, range.at(0), range.count, items);
    return kNoValue;
  }

  if (items.size() != range.count) {
    throw Fault{concat("cannot assign ", counted(items.size(), "value"), " to a slice with a step and the length ",
                       range.count)};
  }
  machine.meter().charge(steps::to_scan(range.count));
  for (std::size_t k = 0; k < range.count; ++k) list.items[range.at(k)] = items[k];
  return kNoValue;
}

Int erase_slice(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [target, start, stop, step] = take<4>(arguments);
  const Slice range = slice_of(target, start, stop, step);
  if (range.step == 1) {
    machine.heap().erase(target, range.at(0), range.count);
    return kNoValue;
  }

  // A slice that goes backwards meets its indices in the opposite order.
  Sequence& list = machine.heap().writable(target);
  std::uint32_t kept = 0;
  for (std::size_t k = 0, erased = 0; const Int item : scan(machine, target)) {
    const bool is_erased = erased < range.count && k == range.at(range.step > 0 ? erased : range.count - 1 - erased);
    if (is_erased) {
      ++erased;
    } else {
      list.items[kept++] = item;
    }
    ++k;
  }
  list.size = kept;
  return kNoValue;
}

Int copy(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [source] = take<1>(arguments);
  return address(machine.heap().stretch_of(sequence(source), 0, sequence(source).size));
}

Int contains(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [whole, value] = take<2>(arguments);
  const std::span<Int> items = sequence(whole).view();
  return Int{find_item(machine, items, value, *call.type) != items.end()};
}

Int count(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [whole, value] = take<2>(arguments);
  const std::span<Int> items = scan(machine, whole);
  if (call.type->is(TypeKind::number)) return std::ranges::count(items, value);
  return std::ranges::count_if(
      items, [&, wanted = value](Int item) { return equal(item, wanted, *call.type, machine.meter()); });
}

Int index(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [whole, value, start, stop] = take<4>(arguments);
  const Slice range(sequence(whole).size, start, stop, 1);
  const std::span<Int> items = sequence(whole).view().subspan(range.at(0), range.count);
  const auto found = find_item(machine, items, value, *call.type);
  if (found == items.end()) throw_not_found(machine, value, *call.type);
  return range.first + (found - items.begin());
}

Int least(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [whole] = take<1>(arguments);
  return extreme<false>(machine, whole, *call.type);
}

Int greatest(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [whole] = take<1>(arguments);
  return extreme<true>(machine, whole, *call.type);
}

Int sum(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [numbers] = take<1>(arguments);
  Int total = 0;
  for (const Int item : scan(machine, numbers)) total = checked_add(total, item);
  return total;
}

Int xor_of(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [numbers] = take<1>(arguments);
  Int total = 0;
  for (const Int item : scan(machine, numbers)) total ^= item;
  return total;
}

Int mex(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [numbers] = take<1>(arguments);
  return whowins::mex(scan(machine, numbers));
}

Int extend(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [target, source] = take<2>(arguments);
  Sequence& list = machine.heap().writable(target);
  // A list that grows leaves its old items in place, so this stays valid even if it views the list itself.
  const std::span<const Int> items = sequence(source).view();
  if (!items.empty()) machine.heap().splice(list, list.size, 0, items);
  return kNoValue;
}

Int insert(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [target, at, item] = take<3>(arguments);
  Sequence& list = machine.heap().writable(target);
  machine.heap().splice(list, Slice(list.size, at, std::nullopt, 1).at(0), 0, {&item, 1});
  return kNoValue;
}

Int pop(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [target, at] = take<2>(arguments);
  const Sequence& list = sequence(target);
  if (list.size == 0) throw Fault{"cannot remove from an empty list"};

  const Int& place = item_at(list, at);
  const Int item = place;
  machine.heap().erase(target, static_cast<std::size_t>(&place - list.items), 1);
  return item;
}

Int reverse(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [target] = take<1>(arguments);
  machine.heap().writable(target);
  std::ranges::reverse(scan(machine, target));
  return kNoValue;
}

Int sort(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [target, descending] = take<2>(arguments);
  sort_items(machine, machine.heap().writable(target).view(), *call.type, descending != 0);
  return kNoValue;
}

Int sorted(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [source, descending] = take<2>(arguments);
  const std::span<const Int> items = sequence(source).view();
  if (is_plain_number(*call.type) && descending == 0 && items.size() <= kFewItems) {
    const Sequence& list = machine.heap().make(items.size());
    sort_by_insertion(items, list.items);
    return address(list);
  }

  const Sequence& list = machine.heap().copy(items);
  sort_items(machine, list.view(), *call.type, descending != 0);
  return address(list);
}

}  // namespace whowins::vm::natives
