#include "commands/discover/columns.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace whowins::commands::discover {
namespace {

// The compiler turns the first loop into vector code. A multiplication then moves the low bits of eight bytes side by
// side.
template <class Holds>
Rows gather_rows(const Holds& holds) {
  constexpr UInt kGatherer = 0x0102040810204080;

  std::array<std::uint8_t, kRows> truths;  // NOLINT(*-member-init): written before it is read
  for (std::size_t row = 0; row < kRows; ++row) truths[row] = holds(row) ? 1 : 0;

  Rows rows;
  for (std::size_t row = 0; row < kRows; row += 8) {
    const UInt eight = load_unaligned<UInt>(reinterpret_cast<const char*>(&truths[row]));
    rows.words[row / 64] |= eight * kGatherer >> 56 << row % 64;
  }
  return rows;
}

}  // namespace

std::vector<std::size_t> Rows::list() const {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < kRows; ++row) {
    if (has(row)) rows.push_back(row);
  }
  return rows;
}

UInt Rows::hash() const { return hash_bytes({reinterpret_cast<const char*>(words.data()), sizeof words}); }

Column constant_column(Cell value) {
  Column column{};
  column.fill(value);
  return column;
}

UInt hash_of(const Column& column) { return hash_bytes({reinterpret_cast<const char*>(column.data()), sizeof column}); }

Extremes extremes_of(const Column& column) {
  Extremes extremes{column[0], column[0]};
  for (const Cell value : column) extremes = {std::min(extremes.least, value), std::max(extremes.greatest, value)};
  return extremes;
}

Rows rows_where_equal(const Column& a, const Column& b, Cell offset) {
  const auto word = [](Cell value) { return static_cast<std::uint32_t>(value); };
  return gather_rows([&](std::size_t row) { return word(a[row]) == word(b[row]) + word(offset); });
}

Rows rows_where_greater(const Column& a, const Column& b) {
  return gather_rows([&](std::size_t row) { return a[row] > b[row]; });
}

std::uint32_t dot_product(const Column& a, const Column& b) {
  std::uint32_t sum = 0;
  for (std::size_t row = 0; row < kRows; ++row)
    sum += static_cast<std::uint32_t>(a[row]) * static_cast<std::uint32_t>(b[row]);
  return sum;
}

}  // namespace whowins::commands::discover
