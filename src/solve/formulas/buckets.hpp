#pragma once

#include <whowins/core_games.hpp>

#include "solve/formulas/core_game.hpp"

namespace whowins::formulas {

struct BucketCounts {
  Int filled = 0;
  Int ones = 0;
  bool odd_total = false;

  [[nodiscard]] BucketsResult result() const {
    const Int alice = odd_total ? filled - ones / 2 : (ones + 1) / 2;
    return {winner_of(2 * alice - filled), alice, filled - alice};
  }
};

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

std::unique_ptr<game::Strategy> buckets_strategy(const CoreCase& read);

extern const CoreGame kBuckets;

}  // namespace whowins::formulas
