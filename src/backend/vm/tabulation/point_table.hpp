#pragma once

#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "base/integers.hpp"
#include "base/memory.hpp"

namespace whowins::vm {

/// A point has up to this many coordinates. With more, few games would fit a box of 2^64 cells.
inline constexpr std::size_t kMostAxes = 8;
using Point = std::array<Int, kMostAxes>;

/// This is thrown where a game turns out not to suit a tabulation.
struct Unsuitable {};

/// Maps points to integers, of which 0 means that there is none. No bounds are declared: the table keeps a box around
/// its points, and numbers the cells of that box. Those numbers index an array or, where that would be nearly empty, a
/// hash table. Every cell is as wide as the largest value needs. The table is rebuilt when any of that changes.
class PointTable {
 public:
  /// Each point comes with a *side* below `sides`, which is one more coordinate with known bounds.
  PointTable(std::size_t axes, UInt sides, Memory& memory);

  [[nodiscard, gnu::always_inline]] Int find(std::span<const Int> point, UInt side) const {
    UInt number = 0;
    return box_.number_cell(point, side, number) ? cell(place_of(number)) : 0;
  }
  /// Adds a point that has no value, with one that fits a byte. Throws `Unsuitable` if the box would be too large.
  [[gnu::always_inline]] void add(std::span<const Int> point, UInt side, Int value) {
    UInt number = 0;
    if (!box_.number_cell(point, side, number) || size_ >= room_) [[unlikely]] {
      make_room_for(point);
      box_.number_cell(point, side, number);
    }
    put(number, value);
    ++size_;
  }
  /// Changes the value of a point that has been added. With 0 it never throws.
  [[gnu::always_inline]] void set(std::span<const Int> point, UInt side, Int value) {
    if (value > largest_ || value < -largest_) [[unlikely]] {
      widen_cells_for(value);
    }
    UInt number = 0;
    box_.number_cell(point, side, number);
    set_cell(place_of(number), value);
  }

  /// Says that coordinates are likely to stay below this.
  void expect_ceiling(Int ceiling) { ceiling_ = ceiling; }
  void clear();

  /// How many times a point has been added.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool is_hashed() const { return !keys_.empty(); }

 private:
  struct Box {
    struct Axis {
      Int least = 0;
      UInt extent = 1;
    };

    // Returns false for a point outside.
    [[gnu::always_inline]] bool number_cell(std::span<const Int> point, UInt side, UInt& number) const {
      number = side;
      for (std::size_t k = 0; k < point.size(); ++k) {
        const UInt offset = static_cast<UInt>(point[k]) - static_cast<UInt>(axes[k].least);
        if (offset >= axes[k].extent) return false;
        number = number * axes[k].extent + offset;
      }
      return true;
    }
    // The inverse of that, which returns the side.
    UInt locate_cell(UInt number, Int* point) const;
    [[nodiscard]] UInt cells() const;

    std::size_t dimensions = 0;
    UInt sides = 1;
    std::array<Axis, kMostAxes> axes{};
  };

  // A slot of the hash table holds the number of its cell plus 1.
  static constexpr UInt kNoKey = 0;

  // The place of a cell in `cells_`. For a cell that the hash table lacks, it is that of an empty slot.
  [[nodiscard, gnu::always_inline]] std::size_t place_of(UInt number) const {
    if (!is_hashed()) return static_cast<std::size_t>(number);

    // The factor is 2^64 divided by the golden ratio. The first shift lets the high coordinates reach all of its bits.
    auto place = static_cast<std::size_t>((number ^ number >> 32) * 0x9E37'79B9'7F4A'7C15 >> hash_shift_);
    while (keys_[place] != number + 1 && keys_[place] != kNoKey) place = (place + 1) & (keys_.size() - 1);
    return place;
  }
  [[gnu::always_inline]] void put(UInt number, Int value) {
    const std::size_t place = place_of(number);
    if (is_hashed()) keys_[place] = number + 1;
    set_cell(place, value);
  }

  template <class Cell>
  [[nodiscard]] Int load(std::size_t place) const {
    Cell value = 0;
    std::memcpy(&value, reinterpret_cast<const char*>(cells_.data()) + place * sizeof value, sizeof value);
    return value;
  }
  template <class Cell>
  void store(std::size_t place, Int value) {
    const auto narrow = static_cast<Cell>(value);
    std::memcpy(reinterpret_cast<char*>(cells_.data()) + place * sizeof narrow, &narrow, sizeof narrow);
  }
  [[nodiscard, gnu::always_inline]] Int cell(std::size_t place) const {
    if (cell_bytes_ == 1) return load<std::int8_t>(place);
    return cell_bytes_ == 4 ? load<std::int32_t>(place) : load<Int>(place);
  }
  [[gnu::always_inline]] void set_cell(std::size_t place, Int value) {
    if (cell_bytes_ == 1) return store<std::int8_t>(place, value);
    return cell_bytes_ == 4 ? store<std::int32_t>(place, value) : store<Int>(place, value);
  }

  void make_room_for(std::span<const Int> point);
  [[nodiscard]] Int bound_above(Int coordinate, std::size_t axis) const;
  void widen_cells_for(Int value);
  void rebuild(const Box& box, std::size_t cell_bytes);
  // Makes an empty table that has room for the points of another.
  PointTable(const PointTable& old, const Box& box, std::size_t cell_bytes);
  [[nodiscard]] bool is_clustered() const;
  void allocate(bool is_clustered);

  Memory* memory_;
  Box box_;
  Int ceiling_ = 0;
  std::size_t cell_bytes_ = 1;
  Int largest_ = INT8_MAX;  // that fits a cell
  std::size_t places_ = 0;
  std::pmr::vector<UInt> cells_;
  std::pmr::vector<UInt> keys_;  // is empty for an array
  unsigned hash_shift_ = 0;
  std::size_t size_ = 0;
  std::size_t room_ = 0;  // the size at which the table must be rebuilt
};

}  // namespace whowins::vm
