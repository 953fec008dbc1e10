// The values of one expression on all the examples, and the loops over them that take most of a fit's time.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/integers.hpp"

namespace whowins::commands::discover {

/// How many solved examples a formula is fitted to at a time. They are too many for a short formula to fit by luck, and
/// few enough that a set of them is six words.
inline constexpr std::size_t kRows = 384;

/// The examples are small, and twice as many of these as of `Int`s fit a cache or a vector register.
using Cell = std::int32_t;
using Column = std::array<Cell, kRows>;

/// This stands for a result that does not exist. Like any result that is too large, it does not fit a `Cell`.
inline constexpr Int kNoValue = Int{1} << 40;

constexpr bool fits_a_cell(Int value) { return value == static_cast<Cell>(value); }

/// A set of rows.
struct Rows {
  std::array<UInt, kRows / 64> words{};

  static Rows all() { return ~Rows(); }

  [[nodiscard]] bool has(std::size_t row) const { return (words[row / 64] >> row % 64 & 1) != 0; }
  void add(std::size_t row) { words[row / 64] |= UInt{1} << row % 64; }

  [[nodiscard]] bool empty() const {
    UInt any = 0;
    for (const UInt word : words) any |= word;
    return any == 0;
  }
  [[nodiscard]] bool includes(const Rows& other) const { return (other & ~*this).empty(); }
  [[nodiscard]] std::size_t size() const {
    int count = 0;
#pragma GCC unroll 6
    for (const UInt word : words) count += std::popcount(word);
    return static_cast<std::size_t>(count);
  }
  /// The rows in ascending order.
  [[nodiscard]] std::vector<std::size_t> list() const;
  [[nodiscard]] UInt hash() const;

  bool operator==(const Rows& other) const { return (*this ^ other).empty(); }
  Rows operator~() const {
    return combined(*this, [](UInt a, UInt /*same*/) { return ~a; });
  }
  Rows operator&(const Rows& other) const {
    return combined(other, [](UInt a, UInt b) { return a & b; });
  }
  Rows operator|(const Rows& other) const {
    return combined(other, [](UInt a, UInt b) { return a | b; });
  }
  Rows operator^(const Rows& other) const {
    return combined(other, [](UInt a, UInt b) { return a ^ b; });
  }

 private:
  template <class Combine>
  [[nodiscard]] Rows combined(const Rows& other, Combine combine) const {
    Rows result;
#pragma GCC unroll 6
    for (std::size_t k = 0; k < words.size(); ++k) result.words[k] = combine(words[k], other.words[k]);
    return result;
  }
};

Column constant_column(Cell value);
UInt hash_of(const Column& column);

struct Extremes {
  Cell least = 0;
  Cell greatest = 0;
};
Extremes extremes_of(const Column& column);

/// The rows on which `a` equals `b + offset`, and those on which it is greater than `b`.
Rows rows_where_equal(const Column& a, const Column& b, Cell offset = 0);
Rows rows_where_greater(const Column& a, const Column& b);

/// The sum of the products of two columns, modulo 2^32.
std::uint32_t dot_product(const Column& a, const Column& b);

}  // namespace whowins::commands::discover
