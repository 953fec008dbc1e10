// Seeded inputs for property tests.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/integers.hpp"
#include "base/random.hpp"

namespace whowins::test {

/// Adds to the library's generator the numbers and the text that tests of the reader need.
class Random : public Rng {
 public:
  using Rng::Rng;

  /// Each number has 1 to `most_digits` digits, with all lengths as likely, and fits an Int.
  std::vector<Int> numbers(std::size_t count, std::size_t most_digits, bool negative_too);

  /// Writes the values, each after one of the separators.
  std::string spaced(std::span<const Int> values, std::span<const std::string_view> separators);
};

}  // namespace whowins::test
