#include "backend/vm/tabulation/coordinates.hpp"

#include <algorithm>

#include "backend/vm/comparing.hpp"
#include "backend/vm/packing.hpp"

namespace whowins::vm {
namespace {

using Items = std::span<Int>;

// A longer list is more like a board, for which a good order of moves counts for more than a quick table.
constexpr std::size_t kMostItems = 4;

// This is what a search for a stretch gives if there is none.
constexpr std::size_t kNotInBase = ~std::size_t{0};

// None lies far from all other ints, which would make the box huge. So it takes the place of -1, and the negative
// numbers make way.
Int coordinate_of(Int value) {
  if (value == kNone) return -1;
  if (value == kIntMin) throw Unsuitable();
  return value < 0 ? value - 1 : value;
}

Int value_at(Int coordinate) {
  if (coordinate == -1) return kNone;
  return coordinate < 0 ? coordinate + 1 : coordinate;
}

}  // namespace

std::optional<std::size_t> Coordinates::count(std::span<Type* const> types, ListsAs lists_as) {
  std::size_t total = 0;
  for (const Type* type : types) {
    std::optional<std::size_t> own;
    if (type->is(TypeKind::number)) {
      own = 1;
    } else if (meets_none(*type)) {
      return std::nullopt;
    } else if (type->is(TypeKind::tuple)) {
      own = count(type->items, lists_as);
    } else if (lists_as == ListsAs::items) {
      if (type->is(TypeKind::list) && is_plain_number(type->item())) own = 1 + kMostItems;
    } else if (type->is(TypeKind::string) || (type->is(TypeKind::list) && is_plain_data(type->item()))) {
      own = 2;
    }

    if (!own || total + *own > kMostAxes) return std::nullopt;
    total += *own;
  }
  return total;
}

Coordinates::Coordinates(std::span<Type* const> types, ListsAs lists_as, Meter& meter)
    : types_(types),
      lists_as_(lists_as),
      meter_(meter),
      size_(count(types, lists_as).value_or(0)),
      are_ints_(are_plain_numbers(types)) {}

// `offset_of(items, type, axis)` says where a list or a string starts in its base.
template <class OffsetOf>
bool Coordinates::flatten(Int value, const Type& type, Point& point, std::size_t& axis,
                          const OffsetOf& offset_of) const {
  if (type.is(TypeKind::number)) {
    point[axis++] = meets_none(type) ? coordinate_of(value) : value;
    return true;
  }

  const Items items = sequence(value).view();
  if (type.is(TypeKind::tuple)) {
    for (std::size_t k = 0; k < items.size(); ++k) {
      if (!flatten(items[k], type.item(k), point, axis, offset_of)) return false;
    }
    return true;
  }

  if (lists_as_ == ListsAs::items) {
    if (items.size() > kMostItems) throw Unsuitable();
    point[axis++] = std::ssize(items);
    for (std::size_t k = 0; k < kMostItems; ++k) point[axis++] = k < items.size() ? items[k] : 0;
    return true;
  }

  const std::size_t offset = offset_of(items, type, axis);
  if (offset == kNotInBase) return false;
  point[axis] = static_cast<Int>(offset);
  point[axis + 1] = static_cast<Int>(bases_[axis].size() - offset - items.size());
  axis += 2;
  return true;
}

void Coordinates::flatten_made(std::span<const Int> values, Point& point) const {
  const auto offset_by_address = [this](Items items, const Type& /*type*/, std::size_t axis) {
    const Items base = bases_[axis];
    const std::size_t offset =
        (std::bit_cast<std::uintptr_t>(items.data()) - std::bit_cast<std::uintptr_t>(base.data())) / sizeof(Int);
    if (offset <= base.size() && items.size() <= base.size() - offset) return offset;
    return items.empty() ? base.size() : kNotInBase;
  };

  for (std::size_t k = 0, axis = 0; k < values.size(); ++k) {
    if (!flatten(values[k], *types_[k], point, axis, offset_by_address)) throw Unsuitable();
  }
}

void Coordinates::restore_all(const Int* point, Int* values, Heap& heap) const {
  for (std::size_t k = 0, axis = 0; k < types_.size(); ++k) values[k] = restored(*types_[k], point, axis, heap);
}

Int Coordinates::restored(const Type& type, const Int* point, std::size_t& axis, Heap& heap) const {
  if (type.is(TypeKind::number)) return meets_none(type) ? value_at(point[axis++]) : point[axis++];
  if (type.is(TypeKind::tuple)) {
    const Sequence& tuple = heap.make(type.items.size());
    for (std::size_t k = 0; k < tuple.size; ++k) tuple.items[k] = restored(type.item(k), point, axis, heap);
    return address(tuple);
  }

  if (lists_as_ == ListsAs::items) {
    const Int* length = point + std::exchange(axis, axis + 1 + kMostItems);
    return address(heap.copy({length + 1, static_cast<std::size_t>(*length)}));
  }

  const Items base = bases_[axis];
  const auto lost_in_front = static_cast<std::size_t>(point[axis++]);
  const auto lost_behind = static_cast<std::size_t>(point[axis++]);
  return address(heap.borrow(base.subspan(lost_in_front, base.size() - lost_in_front - lost_behind)));
}

bool Coordinates::locate(std::string_view packed, Match match, Point& point, Heap& heap) const {
  const auto offset_by_content = [this, match](Items items, const Type& type, std::size_t axis) {
    const Items base = bases_[axis];
    if (match == Match::whole_bases && items.size() != base.size()) return kNotInBase;
    if (items.empty()) return base.size();
    const auto is_same = [&](Int a, Int b) {
      meter_.spend(1);
      return a == b || (type.is(TypeKind::list) && equal(a, b, type.item(), meter_));
    };
    const auto found = std::ranges::search(base, items, is_same).begin();
    return found == base.end() ? kNotInBase : static_cast<std::size_t>(found - base.begin());
  };

  const char* next = packed.data();
  for (std::size_t axis = 0; const Type* type : types_) {
    if (!flatten(unpack(next, *type, heap), *type, point, axis, offset_by_content)) return false;
  }
  return true;
}

void Coordinates::rebase(std::string_view packed, Point& point) {
  if (!heap_of_bases_) empty_heap_ = heap_of_bases_.emplace(meter_).mark();
  bases_ = {};
  heap_of_bases_->release(empty_heap_);

  const auto adopt = [this](Items items, const Type& /*type*/, std::size_t axis) {
    bases_[axis] = items;
    return std::size_t{0};
  };
  const char* next = packed.data();
  for (std::size_t axis = 0; const Type* type : types_) {
    flatten(unpack(next, *type, *heap_of_bases_), *type, point, axis, adopt);
  }
}

std::size_t Coordinates::longest_base() const { return std::ranges::max(bases_, {}, &Items::size).size(); }

}  // namespace whowins::vm
