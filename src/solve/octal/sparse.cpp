// The sparse-space method, a block of heaps at a time. Shifting the bitmap of the value `a` by a heap of value `b`
// shows every heap of the block that splits into that heap and one of value `a`. So to find or rule out all splits
// of value `a ^ b`, it is enough to walk the heaps of the rarer value of each such pair.
#include "solve/octal/sparse.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "solve/octal/lanes.hpp"

namespace whowins::octal {
namespace {

// A short first slice lets every pair have its turn soon. Slices then grow fast, so that a whole walk has few rounds.
constexpr std::size_t kFirstSlice = 96;
constexpr std::size_t kSliceGrowth = 4;

// These are the steps that the loop counts beside those for shifting bitmaps. The engine chooses between the loops by
// their steps, so each must take about as long.
constexpr UInt kStepsForABlock = 8 * kBlockHeaps;
constexpr UInt kStepsToResumeAWalk = 16;
constexpr UInt kStepsForAPair = 3;

// How far the splits of one kind have been walked. Each round takes a longer slice of every pair's heaps, because in
// a periodic stretch the likeliest pair can miss a residue for ever.
struct Walk {
  std::uint32_t rank = 0;       // of the commoner kind of the next pair
  std::uint16_t near_hits = 0;  // how often a near move has reached this kind
  bool unfinished = false;      // some pair has heaps past this slice
  bool done = false;
  std::size_t from = 0;  // the slice of this round
  std::size_t to = kFirstSlice;
};

using BlockBits = std::array<std::uint8_t, kBlockBytes>;

// Computes the heaps of one block. A move is far if it splits into two heaps from before the block, and otherwise near.
template <class Lanes, class Narrow>
class Block {
 public:
  Block(const Values::Of<Narrow>& values, const HeapRules& rules, const HeapsByValue& by_value, Meter& meter)
      : rules_(rules),
        by_value_(by_value),
        values_(values),
        meter_(meter),
        first_(values.size()),
        span_(by_value.span()),
        row_size_(span_ + 64),  // not a power of two, which would crowd a column into few cache sets
        walks_(by_value.kinds().size(), &meter.memory()),
        reached_(span_, &meter.memory()),
        rows_(kBlockBytes * row_size_, &meter.memory()) {
    std::reverse_copy(&values[1], &values[kBlockHeaps + 1], mirror_.begin());
  }

  /// The value of the first heap that `values` lacks. Only the values that no far split is known to reach are tried.
  GrundyValue next() {
    const std::size_t heap = values_.size();
    const std::size_t lane = heap - first_;
    const std::uint8_t* row = &rows_[lane / 8 * row_size_];
    for (std::size_t group = 0; group < span_; group += 64) {
      for (UInt open = ~Lanes::bits_at(row + group, lane % 8); open != 0; open &= open - 1) {
        const std::size_t value = group + static_cast<std::size_t>(std::countr_zero(open));
        if (!has_move(heap, value)) return static_cast<GrundyValue>(value);
      }
    }

    // A far split has a value below the span, so only near moves can reach a greater one.
    std::size_t value = span_;
    while (has_near_move(heap, value)) ++value;
    return static_cast<GrundyValue>(value);
  }

 private:
  using Vector = Lanes::Vector;
  using Bits = std::array<Vector, kBlockBytes / sizeof(Vector)>;
  static constexpr std::size_t kSmallest = 64;  // the parts that are tried first, which fill the widest vector

  // A value that near moves keep reaching earns some of a walk, which may settle it for the rest of the block.
  bool has_move(std::size_t heap, std::size_t value) {
    constexpr std::uint16_t kHitsForAWalk = 2;  // a value that comes up only once is not worth a walk
    constexpr UInt kShortWalk = 128;            // in steps; the answer is known already, so the walk must stay cheap
    const bool is_near = has_near_move(heap, value);
    Walk& walk = walks_[by_value_.kind_of(value, heap)];
    if (walk.done || (is_near && ++walk.near_hits % kHitsForAWalk != 0)) return is_near;
    return has_far_split(walk, heap, value, is_near ? kShortWalk : Meter::kUnlimited) || is_near;
  }

  // Looks among the moves that leave one heap, and the splits whose larger part is in this block.
  [[nodiscard]] bool has_near_move(std::size_t heap, std::size_t value) const {
    if (value != static_cast<Narrow>(value)) return false;
    const Narrow* end = values_.data() + heap;
    XorSearch<Lanes, Narrow> search(static_cast<Narrow>(value));
    const auto has_split = [&](std::size_t above, std::size_t up_to) {
      for (const std::size_t taken : rules_.leaving_two) {
        search.add(mirror_.data() + kBlockHeaps - up_to, end - taken - up_to, up_to - above);
      }
      return search.found();
    };
    for (const std::size_t taken : rules_.leaving_one) {
      if (*(end - taken) == value) return true;
    }
    // Rare values crowd among the smallest heaps, so those settle most questions.
    const std::size_t lane = heap - first_;
    return has_split(0, kSmallest) || (lane > kSmallest && has_split(kSmallest, (lane + 63) / 64 * 64));
  }

  // The walk serves the whole block, and pauses once it reaches `heap`.
  bool has_far_split(Walk& paused, std::size_t heap, std::size_t value, UInt most_steps) {
    const std::size_t lane = heap - first_;
    Walk walk = paused;
    BlockBits& reached = reached_[value];
    Bits bits;  // NOLINT(*-member-init): copied into at once
    std::memcpy(bits.data(), reached.data(), kBlockBytes);
    BlockBits lane_bytes{};
    lane_bytes[lane / 8] = static_cast<std::uint8_t>(1U << lane % 8);

    bool found = false;
    UInt steps = kStepsToResumeAWalk;
    while (!found && !walk.done && steps < most_steps) {
      steps += walk_one_pair(walk, heap, value, bits);
      found = overlap(bits, lane_bytes);
    }

    paused = walk;
    std::memcpy(reached.data(), bits.data(), kBlockBytes);
    std::uint8_t* column = &rows_[value];
    for (std::size_t k = lane / 8, row_size = row_size_; k < kBlockBytes; ++k) column[k * row_size] = reached[k];
    meter_.spend(steps);
    return found;
  }

  // Adds the splits of one slice of one pair of kinds to `bits`, and returns the steps that this took.
  UInt walk_one_pair(Walk& walk, std::size_t heap, std::size_t value, Bits& bits) const {
    const std::size_t common = by_value_.commonest_first()[walk.rank];
    const HeapsByValue::Bitmap& bitmap = by_value_.bitmap_of_kind(common);
    UInt steps = 0;
    for (const std::size_t taken : rules_.leaving_two) {
      const HeapsByValue::Kind& rare = by_value_.kinds()[common ^ by_value_.kind_of(value, heap - taken)];
      steps += kStepsForAPair;
      if (rare.rank < walk.rank || rare.heaps.size() <= walk.from) continue;
      walk.unfinished |= rare.heaps.size() > walk.to;
      const std::span parts(rare.heaps.data() + walk.from, rare.heaps.data() + std::min(rare.heaps.size(), walk.to));
      steps += add_splits(bitmap, first_ - taken, parts, rules_.unequal && value == 0, bits);
    }
    if (++walk.rank == by_value_.commonest_first().size()) {
      walk = {.done = !walk.unfinished, .from = walk.to, .to = kSliceGrowth * walk.to};
    }
    return steps;
  }

  // Sets bit k if `total + k` tokens split into one of `parts` and a heap of the bitmap. Returns the steps taken.
  static UInt add_splits(const HeapsByValue::Bitmap& bitmap, std::size_t total, std::span<const std::uint32_t> parts,
                         bool without_halves, Bits& bits) {
    if (parts.front() + bitmap.last_heap < total) {
      if (parts.back() + bitmap.last_heap < total) return 0;
      parts = {std::ranges::lower_bound(parts, total - bitmap.last_heap), parts.end()};
    }
    const std::size_t origin = 8 * bitmap.margin + total;
    // A game of unequal splits must not count two equal halves, whose value is always 0.
    if (without_halves) [[unlikely]] {
      for (const std::size_t part : parts) {
        Bits window{};
        add_window(bitmap.bytes.data(), origin - part, window);
        if (const std::size_t lane = 2 * part - total; lane < kBlockHeaps) {
          reinterpret_cast<std::uint8_t*>(window.data())[lane / 8] &= static_cast<std::uint8_t>(~(1U << lane % 8));
        }
#pragma GCC unroll 8
        for (std::size_t k = 0; k < bits.size(); ++k) bits[k] |= window[k];
      }
    } else {
      for (const std::size_t part : parts) add_window(bitmap.bytes.data(), origin - part, bits);
    }
    return parts.size() * (bits.size() + 1) / 2;
  }

  // Ors a block's worth of the bitmap, from any bit on, into `bits`.
  static void add_window(const std::uint8_t* bitmap, std::size_t first_bit, Bits& bits) {
    const std::uint8_t* bytes = bitmap + first_bit / 8;
    const Vector down = Vector{} + first_bit % 8;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < bits.size(); ++k) {
      Vector low;
      Vector high;
      std::memcpy(&low, bytes + k * sizeof low, sizeof low);
      std::memcpy(&high, bytes + k * sizeof low + 1, sizeof high);
      bits[k] |= low >> down | high << (8 - down);
    }
  }

  static bool overlap(const Bits& bits, const BlockBits& mask) {
    Vector both{};
#pragma GCC unroll 8
    for (std::size_t k = 0; k < bits.size(); ++k) {
      Vector part;
      std::memcpy(&part, &mask[k * sizeof part], sizeof part);
      both |= bits[k] & part;
    }
    return Lanes::any(both);
  }

  const HeapRules& rules_;
  const HeapsByValue& by_value_;
  const Values::Of<Narrow>& values_;
  Meter& meter_;
  std::size_t first_;  // the first heap of the block
  std::size_t span_;
  std::size_t row_size_;
  std::array<Narrow, kBlockHeaps> mirror_{};  // ..., G(2), G(1)
  std::pmr::vector<Walk> walks_;              // by kind
  std::pmr::vector<BlockBits> reached_;       // by value: the heaps known to have a far split to it
  std::pmr::vector<std::uint8_t> rows_;       // `reached_` transposed, to list a heap's open values at a glance
};

}  // namespace

void extend_sparse(const HeapRules& rules, const HeapsByValue& by_value, Values& values, std::size_t most,
                   Kernel kernel, Meter& meter) {
  assert(most > 0 && values.size() >= kFirstSparseHeap);
  const std::size_t end = values.size() + std::min(most, kBlockHeaps);
  meter.spend(kStepsForABlock);
  extend_with<Block>(values, end, kernel, rules, by_value, meter);
}

}  // namespace whowins::octal
