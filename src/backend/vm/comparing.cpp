#include "backend/vm/comparing.hpp"

#include <algorithm>

#include "backend/vm/dict.hpp"
#include "backend/vm/set.hpp"
#include "backend/vm/steps.hpp"

namespace whowins::vm {
namespace {

int compare_sets(Set a, Set b, const Type& member, Meter& meter) {
  Set::Cursor left(a);
  Set::Cursor right(b);
  for (std::size_t common = std::min(a.size(), b.size()); common > 0; --common) {
    meter.spend(1);
    if (const int order = compare_members(left.take(), right.take(), member, meter)) return order;
  }
  return sign(static_cast<Int>(a.size()) - static_cast<Int>(b.size()));
}

template <bool AreMembers>
int order_of(Int a, Int b, const Type& type, Meter& meter) {
  if (a == b) return 0;
  if (is_none(a, type) || is_none(b, type)) {
    if (!AreMembers) throw Fault{"None is neither less nor greater than another value", "test for it with 'is None'"};
    return a == kNone ? -1 : 1;
  }
  if (type.is(TypeKind::number)) return a < b ? -1 : 1;
  if (AreMembers && type.is(TypeKind::set)) return compare_sets(Set(a), Set(b), type.item(), meter);

  const std::span<const Int> left = sequence(a).view();
  const std::span<const Int> right = sequence(b).view();
  const std::size_t common = std::min(left.size(), right.size());
  const bool is_flat = holds_only_numbers(type);
  int order = 0;
  std::size_t k = 0;
  for (; k < common && order == 0; ++k) {
    if (left[k] != right[k]) {
      order = is_flat ? (left[k] < right[k] ? -1 : 1) : order_of<AreMembers>(left[k], right[k], type.item(k), meter);
    }
  }
  meter.spend(steps::to_scan(k));
  return order != 0 ? order : sign(std::ssize(left) - std::ssize(right));
}

bool equal_dicts(Dict a, Dict b, const Type& type, Meter& meter) {
  bool is_equal = true;
  a.for_each([&](const Dict::Entry& entry) {
    const Dict::Entry* other = is_equal ? b.find(entry.key, type.item(), meter) : nullptr;
    is_equal = other != nullptr && equal(entry.mapped, other->mapped, type.mapped(), meter);
  });
  return is_equal;
}

// The odd factor is 2^64 divided by the golden ratio. The shift brings its best bits down to where a table takes them.
UInt mixed_with(UInt hash, UInt word) {
  const UInt product = (hash ^ word) * 0x9E37'79B9'7F4A'7C15;
  return product ^ product >> 32;
}

}  // namespace

int compare(Int a, Int b, const Type& type, Meter& meter) { return order_of<false>(a, b, type, meter); }
int compare_members(Int a, Int b, const Type& type, Meter& meter) { return order_of<true>(a, b, type, meter); }

bool equal(Int a, Int b, const Type& type, Meter& meter) {
  if (a == b) return true;
  if (type.is(TypeKind::number) || a == kNone || b == kNone) return false;
  if (type.is_table()) {
    if (table_size(a) != table_size(b)) return false;
    return type.is(TypeKind::set) ? compare_sets(Set(a), Set(b), type.item(), meter) == 0
                                  : equal_dicts(Dict(a), Dict(b), type, meter);
  }

  const std::span<const Int> left = sequence(a).view();
  const std::span<const Int> right = sequence(b).view();
  if (left.size() != right.size()) return false;
  const bool is_flat = holds_only_numbers(type);
  std::size_t k = 0;
  while (k < left.size() && (left[k] == right[k] || (!is_flat && equal(left[k], right[k], type.item(k), meter)))) ++k;
  meter.spend(steps::to_scan(k));
  return k == left.size();
}

UInt hash_of(Int key, const Type& type, Meter& meter) {
  if (type.is(TypeKind::number) || key == kNone) return mixed_with(mixed_with(0, static_cast<UInt>(key)), 0);

  UInt hash = 1;
  if (type.is(TypeKind::set)) {
    meter.spend(table_size(key));
    Set(key).for_each([&](Int member) { hash = mixed_with(hash, hash_of(member, type.item(), meter)); });
    return hash;
  }

  const std::span<const Int> items = sequence(key).view();
  meter.spend(steps::to_process(items.size()));
  for (std::size_t k = 0; k < items.size(); ++k) {
    const bool is_word = type.is(TypeKind::string) || type.item(k).is(TypeKind::number);
    hash = mixed_with(hash, is_word ? static_cast<UInt>(items[k]) : hash_of(items[k], type.item(k), meter));
  }
  return mixed_with(hash, items.size());
}

}  // namespace whowins::vm
