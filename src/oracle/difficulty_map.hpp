#pragma once

#include <array>

#include "base/random.hpp"
#include "inputs/inputs.hpp"

namespace whowins::oracle {

/// Remembers at which lengths and magnitudes the search has failed, so that few steps go to hopeless inputs.
class DifficultyMap {
 public:
  /// How the inputs of about one length and one magnitude have fared.
  struct Record {
    UInt solved = 0;
    UInt too_hard = 0;
  };

  Record& record_of(const inputs::MadeInput& input);

  /// An input looks too hard if those that are no larger mostly were. Now and then it is let through all the same,
  /// because the search is given more steps as time goes on.
  bool looks_too_hard(const inputs::MadeInput& input, Rng& rng);

 private:
  static constexpr std::size_t kBuckets = 24;

  static std::size_t bucket_of(UInt size);

  std::array<std::array<Record, kBuckets>, kBuckets> records_{};  // by length, and then by magnitude
};

}  // namespace whowins::oracle
