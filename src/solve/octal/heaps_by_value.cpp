#include "solve/octal/heaps_by_value.hpp"

#include <algorithm>
#include <bit>

namespace whowins::octal {
namespace {

constexpr std::size_t kCacheLine = 64;
static_assert(kMostDigits < 8 * kCacheLine, "a shifted bitmap must start within its margin");

// Compares what it would cost to rule out the latest values, with and without parity.
template <class Narrow>
bool parity_pays(const HeapRules& rules, const Values::Of<Narrow>& values, Meter& meter) {
  constexpr std::size_t kSample = 64;  // the latest heaps, which stand for those to come
  std::pmr::vector<UInt> counts(2 * std::bit_ceil(std::size_t{std::ranges::max(values)} + 1), &meter.memory());
  for (std::size_t heap = 1; heap < values.size(); ++heap) ++counts[2 * std::size_t{values[heap]} + heap % 2];

  UInt with = 0;
  UInt without = 0;
  for (std::size_t heap = values.size() - kSample; heap < values.size(); ++heap) {
    for (const std::size_t taken : rules.leaving_two) {
      for (std::size_t a = 0; a < counts.size(); a += 2) {
        const std::size_t b = a ^ (2 * std::size_t{values[heap]} + (heap - taken) % 2);
        with += std::min(counts[a], counts[b]) + std::min(counts[a ^ 1], counts[b ^ 1]);
        without += std::min(counts[a] + counts[a ^ 1], counts[b] + counts[b ^ 1]);
      }
      meter.spend(counts.size());
    }
  }

  // Parity doubles the number of kinds to walk, so it must save well over half of the work.
  return 3 * with < without;
}

}  // namespace

void HeapsByValue::update(const HeapRules& rules, const Values& values, Meter& meter) {
  values.visit([&](const auto& narrow) {
    if (narrow.size() >= next_review_) {
      // Whether parity pays is decided afresh as the heaps double. If that changes, the kinds are built anew.
      next_review_ = 2 * narrow.size();
      if (parity_pays(rules, narrow, meter) != (parity_ == 1)) {
        parity_ ^= 1;
        kinds_.clear();
        order_.clear();
        next_heap_ = 1;
      }
    }
    add(narrow, meter);
  });
  rank_kinds();
}

template <class Narrow>
void HeapsByValue::add(const Values::Of<Narrow>& values, Meter& meter) {
  constexpr std::size_t kGrowth = 1024;  // in bytes, so that a bitmap is resized only once in 16 blocks
  make_room(*std::max_element(values.data() + next_heap_ - 1, values.data() + values.size()));
  for (std::size_t heap = next_heap_; heap < values.size(); ++heap) {
    if (heap % kBlockHeaps == 0) meter.spend(kBlockHeaps);
    const std::size_t kind = kind_of(values[heap], heap);
    Bitmap& bitmap = bitmaps_[values[heap]];
    if (kinds_[kind].heaps.empty()) order_.push_back(static_cast<std::uint32_t>(kind));
    kinds_[kind].heaps.push_back(static_cast<std::uint32_t>(heap));

    const std::size_t byte = bitmap.margin + heap / 8;
    if (bitmap.bytes.size() <= byte + kBlockBytes) bitmap.bytes.resize(byte + kBlockBytes + kGrowth);
    bitmap.last_heap = heap;
    bitmap.bytes[byte] |= static_cast<std::uint8_t>(1U << heap % 8);
  }
  next_heap_ = values.size();
}

void HeapsByValue::make_room(std::size_t value) {
  while (bitmaps_.size() < std::max<std::size_t>(64, std::bit_ceil(value + 1))) {
    // Uneven margins keep the same heap of different bitmaps out of one cache set.
    bitmaps_.push_back({std::pmr::vector<std::uint8_t>(&memory_), kCacheLine * (1 + bitmaps_.size() * 11 % 64)});
  }
  while (kinds_.size() < bitmaps_.size() << parity_) kinds_.push_back({std::pmr::vector<std::uint32_t>(&memory_)});
}

// This is an insertion sort, as the order changes little from block to block.
void HeapsByValue::rank_kinds() {
  const auto count = [&](std::size_t rank) { return kinds_[order_[rank]].heaps.size(); };
  for (std::size_t k = 1; k < order_.size(); ++k) {
    for (std::size_t rank = k; rank > 0 && count(rank - 1) < count(rank); --rank) {
      std::swap(order_[rank - 1], order_[rank]);
    }
  }
  for (std::size_t rank = 0; rank < order_.size(); ++rank) kinds_[order_[rank]].rank = rank;
}

}  // namespace whowins::octal
