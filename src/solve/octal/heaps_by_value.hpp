#pragma once

#include <span>

#include "base/meter.hpp"
#include "solve/octal/code.hpp"
#include "solve/octal/values.hpp"

namespace whowins::octal {

/// The sparse-space method works on this many heaps at once, one to a bit.
inline constexpr std::size_t kBlockHeaps = 512;
inline constexpr std::size_t kBlockBytes = kBlockHeaps / 8;

/// Keeps which heaps, from 1 on, have each value: as a list to walk, and as a bitmap to shift.
class HeapsByValue {
 public:
  /// The heaps of one value or, where odd and even heaps differ much (0.127), of one value and parity.
  struct Kind {
    std::pmr::vector<std::uint32_t> heaps;
    std::size_t rank = 0;  // in `commonest_first`
  };

  /// A bit for each heap, which is set if the heap has the value. It ends soon after its last heap, so that a value
  /// which has died out costs little.
  struct Bitmap {
    std::pmr::vector<std::uint8_t> bytes;
    std::size_t margin = 0;  // zeros before heap 0
    std::size_t last_heap = 0;
  };

  explicit HeapsByValue(Memory& memory) : memory_(memory), kinds_(&memory), bitmaps_(&memory), order_(&memory) {}

  /// Takes in the heaps that are new. If it throws, this object must be dropped.
  void update(const HeapRules& rules, const Values& values, Meter& meter);

  /// A power of two above every value, and at least 64.
  [[nodiscard]] std::size_t span() const { return bitmaps_.size(); }
  [[nodiscard]] std::span<const Kind> kinds() const { return kinds_; }
  /// The kinds that occur.
  [[nodiscard]] std::span<const std::uint32_t> commonest_first() const { return order_; }
  /// The kind of a sum is the xor of its parts' kinds.
  [[nodiscard]] std::size_t kind_of(std::size_t value, std::size_t heap) const {
    return value << parity_ | (heap & parity_);
  }
  [[nodiscard]] const Bitmap& bitmap_of_kind(std::size_t kind) const { return bitmaps_[kind >> parity_]; }

 private:
  template <class Narrow>
  void add(const Values::Of<Narrow>& values, Meter& meter);
  void make_room(std::size_t value);
  void rank_kinds();

  Memory& memory_;
  std::pmr::vector<Kind> kinds_;
  std::pmr::vector<Bitmap> bitmaps_;
  std::pmr::vector<std::uint32_t> order_;
  std::size_t parity_ = 0;       // 1 if kinds include it
  std::size_t next_heap_ = 1;    // the first that has not been taken in
  std::size_t next_review_ = 0;  // the heap at which `parity_` is next decided
};

}  // namespace whowins::octal
