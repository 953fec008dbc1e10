#include "oracle/difficulty_map.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace whowins::oracle {

// The reach of search usually ends below 512, so the buckets are fine there and coarse above.
std::size_t DifficultyMap::bucket_of(UInt size) {
  const auto bits = static_cast<std::size_t>(std::bit_width(size));

  // 0 to 3 have a bucket each.
  if (bits <= 2) return static_cast<std::size_t>(size);
  // Up to 511, each half of a power of two has one.
  if (bits <= 9) return 2 * bits - 2 + static_cast<std::size_t>(size >> (bits - 2) & 1);
  // Above that, there is one for every five bits.
  return std::min(16 + bits / 5, kBuckets - 1);
}

DifficultyMap::Record& DifficultyMap::record_of(const inputs::MadeInput& input) {
  return records_.at(bucket_of(input.length)).at(bucket_of(input.magnitude));
}

bool DifficultyMap::looks_too_hard(const inputs::MadeInput& input, Rng& rng) {
  const Record& own = record_of(input);
  if (own.solved > own.too_hard) return false;

  // The evidence is the failures in the buckets that are no larger, where two of three inputs failed.
  UInt evidence = 0;
  for (const auto& row : std::span(records_).first(bucket_of(input.length) + 1)) {
    for (const Record& record : std::span(row).first(bucket_of(input.magnitude) + 1)) {
      if (record.too_hard > 2 * record.solved) evidence += record.too_hard;
    }
  }
  return !rng.one_in(1 + evidence * evidence);
}

}  // namespace whowins::oracle
