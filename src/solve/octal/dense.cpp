// The first splits of a heap are marked one by one, which finds most small values. Each value that is still missing
// is then sought among the rest, a vector at a time.
#include "solve/octal/dense.hpp"

#include <algorithm>
#include <cassert>

#include "solve/octal/lanes.hpp"

namespace whowins::octal {
namespace {

template <class Lanes, class Narrow>
class DenseLoop {
 public:
  /// The loop serves heaps below `end`, which may be up to twice the number of known values.
  DenseLoop(const Values::Of<Narrow>& values, const HeapRules& rules, std::size_t end, Meter& meter)
      : rules_(rules), values_(values), meter_(meter), mirror_((end - 1) / 2, &meter.memory()), seen_(&meter.memory()) {
    std::reverse_copy(values.data() + 1, values.data() + 1 + mirror_.size(), mirror_.data());
    Narrow all = 0;
    for (const Narrow value : values) all |= value;
    span_ = std::bit_ceil(std::size_t{all} + 1);
  }

  /// The value of the first heap that `values` lacks.
  GrundyValue next() {
    const std::size_t heap = values_.size();
    seen_.assign(span_ + 1, 0);
    for (const std::size_t taken : rules_.leaving_none) {
      if (heap == taken) seen_[0] = 1;
    }
    for (const std::size_t taken : rules_.leaving_one) {
      if (heap > taken) seen_[values_[heap - taken]] = 1;
    }

    marked_ = 0;
    compared_ = 0;
    mark_up_to(heap, std::max(kStride, kMarksForAValue * span_));
    std::size_t value = first_unseen(0);
    for (; value < span_ && has_split(heap, static_cast<Narrow>(value)); value = first_unseen(value + 1)) {
      // Marking keeps pace with comparing, so neither can cost much more than the better of them.
      if (2 * compared_ / kLanes > marked_ * rules_.leaving_two.size()) mark_up_to(heap, 2 * marked_);
    }

    meter_.spend(kStepsForAHeap + marks_ / kMarksInAStep + compared_ / kLanes / kVectorsInAStep);
    marks_ = 0;
    if (value == span_) span_ *= 2;
    return static_cast<GrundyValue>(value);
  }

 private:
  static constexpr std::size_t kLanes = sizeof(typename Lanes::Vector) / sizeof(Narrow);
  // Splits are compared eight vectors at a time, because testing the result costs more than a comparison.
  static constexpr std::size_t kStride = 8 * kLanes;
  // With this many marks for each possible value, few of the common values are left to be sought.
  static constexpr std::size_t kMarksForAValue = 8;

  // These turn work into steps. The engine chooses between the loops by their steps, so each must take about as long.
  static constexpr std::size_t kStepsForAHeap = 8;
  static constexpr std::size_t kMarksInAStep = 7;
  static constexpr std::size_t kVectorsInAStep = 3;

  [[nodiscard]] std::size_t first_unseen(std::size_t from) const {
    return static_cast<std::size_t>(static_cast<const char*>(std::memchr(&seen_[from], 0, span_ + 1 - from)) -
                                    seen_.data());
  }

  // How many splits are left unmarked. Marks start from the most uneven split, and run on until the splits that are
  // left fill whole strides.
  [[nodiscard]] static std::size_t unmarked(std::size_t splits, std::size_t marked) {
    return marked == 0 ? splits : (splits - std::min(splits, marked)) / kStride * kStride;
  }

  void mark_up_to(std::size_t heap, std::size_t marked) {
    for (const std::size_t taken : rules_.leaving_two) {
      const std::size_t splits = rules_.splits(heap, taken);
      if (splits == 0) break;
      const Narrow* smaller = mirror_.data() + mirror_.size() - splits;
      const Narrow* larger = values_.data() + heap - taken - splits;
      const std::size_t from = unmarked(splits, marked);
      const std::size_t to = unmarked(splits, marked_);
      mark(smaller + from, larger + from, to - from);
      marks_ += to - from;
    }
    marked_ = marked;
  }

  // Whole words are loaded, which leaves little but the stores.
  void mark(const Narrow* a, const Narrow* b, std::size_t count) {
    constexpr std::size_t kInWord = sizeof(UInt) / sizeof(Narrow);
    char* seen = seen_.data();
    std::size_t k = 0;
#pragma GCC unroll 2
    for (; k + kInWord <= count; k += kInWord) {
      UInt x = 0;
      UInt y = 0;
      std::memcpy(&x, a + k, sizeof x);
      std::memcpy(&y, b + k, sizeof y);
      for (std::size_t shift = 0; shift < 64; shift += 64 / kInWord) seen[static_cast<Narrow>((x ^ y) >> shift)] = 1;
    }
    for (; k < count; ++k) seen[a[k] ^ b[k]] = 1;
  }

  // Seeks the value among the splits that are not marked.
  bool has_split(std::size_t heap, Narrow value) {
    for (const std::size_t taken : rules_.leaving_two) {
      const std::size_t splits = rules_.splits(heap, taken);
      if (splits == 0) break;
      const Narrow* smaller = mirror_.data() + mirror_.size() - splits;
      const Narrow* larger = values_.data() + heap - taken - splits;
      for (std::size_t k = unmarked(splits, marked_); k > 0; k -= kStride) {
        compared_ += kStride;
        XorSearch<Lanes, Narrow> search(value);
        search.add(smaller + k - kStride, larger + k - kStride, kStride);
        if (search.found()) return true;
      }
    }
    return false;
  }

  const HeapRules& rules_;
  const Values::Of<Narrow>& values_;
  Meter& meter_;
  Values::Of<Narrow> mirror_;    // ..., G(2), G(1), so that both parts of a split advance together
  std::pmr::vector<char> seen_;  // by value: a move of this heap is known to reach it
  std::size_t span_ = 0;         // a power of two above every value
  std::size_t marked_ = 0;       // the splits that are marked for each number of tokens taken
  std::size_t compared_ = 0;     // the splits that were compared for this heap
  std::size_t marks_ = 0;        // the marks that were made for it
};

}  // namespace

void extend_dense(const HeapRules& rules, Values& values, std::size_t most, Kernel kernel, Meter& meter) {
  assert(most > 0 && values.size() > 0);
  const std::size_t end = values.size() + std::min(most, values.size());
  extend_with<DenseLoop>(values, end, kernel, rules, end, meter);
}

}  // namespace whowins::octal
