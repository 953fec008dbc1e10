// Outcomes over small inputs.
#pragma once

#include "inputs/inputs.hpp"
#include "inputs/skipped.hpp"
#include "solve/search/solve_cases.hpp"

namespace whowins::analysis {

using namespace inputs;

struct Cell {
  std::vector<Reading> readings;
  /// The values of the table's axes.
  std::vector<Int> coordinates;
  game::Case entered;
  /// Nothing if the search could not finish, or overflowed.
  std::optional<game::Answer> answer;
  bool has_overflowed = false;

  [[nodiscard]] std::optional<Winner> winner() const { return answer ? answer->winner : std::nullopt; }
};

/// The inputs of one length.
struct Group {
  UInt length = 0;
  /// No number or count of letters in the group is larger, if that leaves any input out.
  std::optional<UInt> magnitude;
  bool is_cut_short = false;
  std::vector<Cell> cells;
};

struct Table {
  /// One name for a strip and two for a grid, whose cells are one group in the order of their coordinates.
  /// Otherwise none, and there is a group for each length.
  std::vector<std::string> axes;
  std::vector<Group> groups;
  game::Traits traits;
  bool has_numbers = false;
  bool has_letters = false;
  /// The unknown cells, and the inputs that have no cell because `start` overflowed.
  Skipped skipped;
};

struct TableRequest {
  std::map<std::string, game::Bounds, std::less<>> ranges;
  /// How many values a strip, and each side of a grid, has where no range says otherwise.
  Int strip_length = 120;
  Int grid_side = 36;
  /// Cells that are not solved by then stay unknown.
  Seconds time{1.2};
};

inline constexpr std::size_t kMostCells = 1'000'000;

/// `options.timeout` is not used.
Table make_table(const search::Setup& setup, const TableRequest& request, Options options);

/// Where outcomes repeat, as far as they show it three times over: the index from which, and the period.
std::optional<std::pair<std::size_t, std::size_t>> apparent_period(std::span<const Cell> strip);

}  // namespace whowins::analysis
