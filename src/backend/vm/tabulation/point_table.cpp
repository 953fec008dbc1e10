#include "backend/vm/tabulation/point_table.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>

namespace whowins::vm {
namespace {

// Within this distance of 0, the extent of an axis cannot overflow, even when it is rounded up.
constexpr UInt kFarthestCoordinate = UInt{1} << 62;

// Says whether an array of this size is better than a hash table, for this many points.
bool array_pays(WideWord bytes, std::size_t points, bool are_clustered, const Memory& memory) {
  // A search whose points lie side by side mostly fills its box in the end, and a hash table is several times slower on
  // the way there. So an array is taken early, as soon as clearing it costs about as much as finding the points did.
  constexpr UInt kEarlyBytesForAPoint = 1024;
  constexpr UInt kPointsInAdvance = 16;
  // That guess may be wrong, so past these sizes an array must not be much larger than the hash table.
  const UInt most_early_bytes = UInt{are_clustered ? 256U : 16U} << 20;
  constexpr UInt kLateBytesForAPoint = 64;

  const UInt early = std::min(kEarlyBytesForAPoint * (points + kPointsInAdvance), most_early_bytes);
  if (bytes > std::max(early, kLateBytesForAPoint * points) || bytes > PTRDIFF_MAX) return false;
  // The stack of the search needs some room too.
  return memory.has_room(static_cast<UInt>(bytes + bytes / 16));
}

}  // namespace

UInt PointTable::Box::locate_cell(UInt number, Int* point) const {
  for (std::size_t k = dimensions; k-- > 0;) {
    point[k] = axes[k].least + static_cast<Int>(number % axes[k].extent);
    number /= axes[k].extent;
  }
  return number;
}

UInt PointTable::Box::cells() const {
  UInt cells = sides;
  for (std::size_t k = 0; k < dimensions; ++k) {
    if (__builtin_mul_overflow(cells, axes[k].extent, &cells)) throw Unsuitable();
  }
  return cells;
}

PointTable::PointTable(std::size_t axes, UInt sides, Memory& memory)
    : memory_(&memory), box_{.dimensions = axes, .sides = sides}, cells_(&memory), keys_(&memory) {
  allocate(/*is_clustered=*/false);
}

void PointTable::clear() {
  if (size_ > 0) *this = PointTable(box_.dimensions, box_.sides, *memory_);
}

// The box always holds the origin, as most games count down to it or up from it.
void PointTable::make_room_for(std::span<const Int> point) {
  Box box = box_;
  for (std::size_t k = 0; k < box.dimensions; ++k) {
    if (magnitude(point[k]) >= kFarthestCoordinate) throw Unsuitable();

    Box::Axis& axis = box.axes[k];
    Int end = axis.least + static_cast<Int>(axis.extent);
    if (point[k] >= end) end = bound_above(point[k], k);
    if (point[k] < axis.least) axis.least = -static_cast<Int>(std::bit_ceil(magnitude(point[k])));
    axis.extent = static_cast<UInt>(end) - static_cast<UInt>(axis.least);
  }
  rebuild(box, cell_bytes_);
}

// Doubling keeps rebuilds rare, but may leave half of an axis unused, and needs the old table beside the new one. So
// the first point is fitted exactly, and an axis that comes near the end of another goes straight there: both ends of
// an interval have the same bound, for example.
Int PointTable::bound_above(Int coordinate, std::size_t axis) const {
  constexpr Int kNear = 6;
  if (size_ == 0) return coordinate + 1;

  std::optional<Int> nearest;
  const auto consider = [&](Int end) {
    if (end > coordinate && end / kNear <= coordinate) nearest = std::min(end, nearest.value_or(end));
  };
  consider(ceiling_);
  for (std::size_t other = 0; other < box_.dimensions; ++other) {
    if (other != axis) consider(box_.axes[other].least + static_cast<Int>(box_.axes[other].extent));
  }
  return nearest.value_or(static_cast<Int>(std::bit_ceil(static_cast<UInt>(coordinate) + 1)));
}

void PointTable::widen_cells_for(Int value) { rebuild(box_, magnitude(value) <= INT32_MAX ? 4 : 8); }

void PointTable::rebuild(const Box& box, std::size_t cell_bytes) {
  PointTable rebuilt(*this, box, cell_bytes);
  for (std::size_t place = 0; place < places_; ++place) {
    if (const Int value = cell(place); value != 0) {
      Point point;
      const UInt side = box_.locate_cell(is_hashed() ? keys_[place] - 1 : place, point.data());
      UInt number = 0;
      box.number_cell(std::span(point).first(box.dimensions), side, number);
      rebuilt.put(number, value);
    }
  }
  *this = std::move(rebuilt);
}

PointTable::PointTable(const PointTable& old, const Box& box, std::size_t cell_bytes)
    : memory_(old.memory_),
      box_(box),
      ceiling_(old.ceiling_),
      cell_bytes_(cell_bytes),
      largest_(kIntMax >> 8 * (sizeof(Int) - cell_bytes)),
      cells_(memory_),
      keys_(memory_),
      size_(old.size_) {
  allocate(old.is_clustered());
}

// Says whether most points have a neighbour. The first ones in a hash table are a random sample.
bool PointTable::is_clustered() const {
  // Fewer points never ask for a large array.
  constexpr std::size_t kFewestPoints = 10'000;
  constexpr std::size_t kSample = 100;
  if (size_ < kFewestPoints) return false;
  if (!is_hashed()) return true;

  std::size_t with_neighbours = 0;
  for (std::size_t place = 0, seen = 0; place < places_ && seen < kSample; ++place) {
    if (cell(place) == 0) continue;
    ++seen;
    Point point{};
    const UInt side = box_.locate_cell(keys_[place] - 1, point.data());

    // Where every move changes the mover, the next point with the same one is two steps away.
    bool has_neighbour = false;
    for (std::size_t k = 0; k < box_.dimensions; ++k) {
      for (const Int step : {1, 2}) {
        Point near = point;
        near[k] += step;
        has_neighbour |= find(std::span(near).first(box_.dimensions), side) != 0;
      }
    }
    if (has_neighbour) ++with_neighbours;
  }
  return 4 * with_neighbours >= 3 * kSample;
}

void PointTable::allocate(bool is_clustered) {
  const UInt cells = box_.cells();
  if (array_pays(WideWord{cells} * cell_bytes_, size_, is_clustered, *memory_)) {
    places_ = static_cast<std::size_t>(cells);
    room_ = std::numeric_limits<std::size_t>::max();
  } else {
    // Linear probing slows down sharply once more than three slots in four are full.
    constexpr std::size_t kFewestSlots = 64;
    places_ = std::max(std::bit_ceil(2 * size_), kFewestSlots);
    room_ = places_ / 4 * 3;
    keys_.resize(places_, kNoKey);
    hash_shift_ = static_cast<unsigned>(64 - std::countr_zero(places_));
  }
  cells_.resize(places_ * cell_bytes_ / sizeof(UInt) + 1);
}

}  // namespace whowins::vm
