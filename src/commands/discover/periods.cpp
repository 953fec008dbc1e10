#include "commands/discover/periods.hpp"

#include <algorithm>

namespace whowins::commands::discover {
namespace {

constexpr Cell kLongestPeriod = 48;

int cost_of_table(Cell period) { return 7 + period / 8; }

// The table must not merely list the examples, so each of its entries has to hold for two different numbers, and the
// numbers have to span many periods.
std::optional<std::vector<Cell>> table_for(const Column& wanted, const Column& numbers,
                                           std::span<const std::size_t> rows, Cell period) {
  constexpr Int kLeastPeriods = 5;

  struct Entry {
    std::optional<std::size_t> first_row;
    bool is_confirmed = false;
  };
  std::array<Entry, kLongestPeriod> entries{};
  Cell largest = 0;
  for (const std::size_t row : rows) {
    Entry& entry = entries.at(static_cast<std::size_t>(floor_remainder(numbers[row], period)));
    if (!entry.first_row) entry.first_row = row;
    if (wanted[*entry.first_row] != wanted[row]) return std::nullopt;
    entry.is_confirmed |= numbers[*entry.first_row] != numbers[row];
    largest = std::max(largest, numbers[row]);
  }
  if (largest < kLeastPeriods * period) return std::nullopt;

  std::vector<Cell> table;
  for (const Entry& entry : std::span(entries).first(static_cast<std::size_t>(period))) {
    if (!entry.is_confirmed) return std::nullopt;
    table.push_back(wanted[*entry.first_row]);
  }
  return table;
}

}  // namespace

std::optional<TermId> periodic_term(const Column& wanted, const Rows& rows, Terms& terms, int limit, Meter& meter) {
  constexpr int kDearestNumber = 2;
  constexpr UInt kStepsForAPeriod = 8;

  const std::vector<std::size_t> listed = rows.list();
  for (TermId term = 0; term < terms.enumerated() && terms[term].cost <= kDearestNumber; ++term) {
    for (Cell period = 3; period <= kLongestPeriod && terms[term].cost + cost_of_table(period) < limit; ++period) {
      meter.spend(kStepsForAPeriod);
      if (std::optional<std::vector<Cell>> table = table_for(wanted, terms.values(term), listed, period))
        return terms.look_up(std::move(*table), term, cost_of_table(period));
    }
  }
  return std::nullopt;
}

}  // namespace whowins::commands::discover
