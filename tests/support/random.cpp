#include "support/random.hpp"

namespace whowins::test {

std::vector<Int> Random::numbers(std::size_t count, std::size_t most_digits, bool negative_too) {
  std::vector<Int> values(count);
  for (Int& value : values) {
    UInt bound = 10;
    for (std::size_t more = below(most_digits); more > 0; --more) bound *= 10;
    value = static_cast<Int>((bits() >> 1) % bound);
    if (negative_too && below(2) == 0) value = -value;
  }
  return values;
}

std::string Random::spaced(std::span<const Int> values, std::span<const std::string_view> separators) {
  std::string text;
  for (const Int value : values) (text += among(separators)) += std::to_string(value);
  return text;
}

}  // namespace whowins::test
