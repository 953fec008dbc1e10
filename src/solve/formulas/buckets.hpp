#pragma once

#include <whowins/core_games.hpp>

#include "solve/formulas/core_game.hpp"

namespace whowins::formulas {

/// All that the formula needs to know of the buckets. docs/games.md proves it.
struct BucketCounts {
  Int filled = 0;  // buckets with a ball
  Int ones = 0;    // buckets with exactly one
  bool odd_total = false;

  [[nodiscard]] BucketsResult result() const {
    const Int alice = odd_total ? filled - ones / 2 : (ones + 1) / 2;
    return {winner_of(2 * alice - filled), alice, filled - alice};
  }
};

/// Counts buckets as they are read.
class BucketsTally {
 public:
  explicit BucketsTally(Kernel kernel) : kernel_(kernel) {}

  bool add(std::span<const Int> sizes);
  void merge(const BucketsTally& later) { add_counts(later.counts_); }
  [[nodiscard]] const BucketCounts& counts() const { return counts_; }

 private:
  void add_counts(const BucketCounts& more);

  Kernel kernel_;
  BucketCounts counts_;
};

std::unique_ptr<game::Strategy> buckets_strategy(const Row& read);

extern const CoreGame kBuckets;

}  // namespace whowins::formulas
