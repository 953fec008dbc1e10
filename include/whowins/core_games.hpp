// The three core games on numbers in memory. Each call takes linear time. docs/games.md has the rules and proofs.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include <whowins/error.hpp>
#include <whowins/winner.hpp>

namespace whowins {

/// The game lasts `laps * stacks.size() + stop` moves.
struct ChocolateResult {
  Winner winner = Winner::bob;
  std::int64_t laps = 0;  ///< Whole turns of the pointer, which is the smallest size.
  std::size_t stop = 0;   ///< The stack that is found empty, counted from 0.
};

struct BucketsResult {
  Winner winner = Winner::draw;
  std::int64_t alice_score = 0;
  std::int64_t bob_score = 0;
};

/// How many elements each player could remove.
struct MultiplesResult {
  Winner winner = Winner::bob;
  std::int64_t only_alice = 0;
  std::int64_t only_bob = 0;
  std::int64_t both = 0;
};

/// Throws `Error` if there is no stack or a size is negative.
[[nodiscard]] ChocolateResult chocolate(std::span<const std::int64_t> stacks);

/// Throws `Error` if a size is negative. Empty buckets count for nothing.
[[nodiscard]] BucketsResult buckets(std::span<const std::int64_t> sizes);

/// Alice owns `a` and Bob `b`. Any values are allowed: signs do not matter, and only 0 is a multiple of 0.
[[nodiscard]] MultiplesResult multiples(std::span<const std::int64_t> elements, std::int64_t a, std::int64_t b);

namespace detail {

template <class Range>
concept OtherIntegers = std::ranges::input_range<Range> && std::integral<std::ranges::range_value_t<Range>> &&
                        sizeof(std::ranges::range_value_t<Range>) <= sizeof(std::int64_t) &&
                        !std::convertible_to<Range, std::span<const std::int64_t>>;

template <class Range>
std::vector<std::int64_t> widened(Range&& range) {
  std::vector<std::int64_t> values;
  for (const auto value : range) {
    if (value > 0 && static_cast<std::uint64_t>(value) > std::uint64_t{std::numeric_limits<std::int64_t>::max()}) {
      throw Error(ErrorKind::input, std::to_string(value) + " does not fit in a signed 64-bit integer");
    }
    values.push_back(static_cast<std::int64_t>(value));
  }
  return values;
}

}  // namespace detail

// The same for `{5, 8, 2}`, and for any other range of integers, which is copied first.

[[nodiscard]] inline ChocolateResult chocolate(std::initializer_list<std::int64_t> stacks) {
  return chocolate(std::span(stacks));
}
[[nodiscard]] inline BucketsResult buckets(std::initializer_list<std::int64_t> sizes) {
  return buckets(std::span(sizes));
}
[[nodiscard]] inline MultiplesResult multiples(std::initializer_list<std::int64_t> elements, std::int64_t a,
                                               std::int64_t b) {
  return multiples(std::span(elements), a, b);
}

template <detail::OtherIntegers Range>
[[nodiscard]] ChocolateResult chocolate(Range&& stacks) {
  return chocolate(detail::widened(stacks));
}
template <detail::OtherIntegers Range>
[[nodiscard]] BucketsResult buckets(Range&& sizes) {
  return buckets(detail::widened(sizes));
}
template <detail::OtherIntegers Range>
[[nodiscard]] MultiplesResult multiples(Range&& elements, std::int64_t a, std::int64_t b) {
  return multiples(detail::widened(elements), a, b);
}

}  // namespace whowins
