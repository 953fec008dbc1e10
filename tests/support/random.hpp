// Seeded inputs for property tests.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/integers.hpp"

namespace whowins::test {

/// The same sequence on every platform, which the standard distributions do not promise.
class Random {
 public:
  explicit Random(UInt seed) : state_(seed) {}

  UInt bits();
  std::size_t below(std::size_t bound) { return bits() % bound; }
  template <class Range>
  const auto& among(const Range& choices) {
    return choices[below(std::size(choices))];
  }

  /// Each has 1 to `most_digits` digits, all lengths as likely, and fits an Int.
  std::vector<Int> numbers(std::size_t count, std::size_t most_digits, bool negative_too);

  /// The values, each after one of the separators.
  std::string spaced(std::span<const Int> values, std::span<const std::string_view> separators);

 private:
  UInt state_;
};

}  // namespace whowins::test
