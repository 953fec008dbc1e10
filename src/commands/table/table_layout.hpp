// The first half of making a table: choosing its shape and its inputs.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <whowins/table.hpp>

#include "commands/table/input_lister.hpp"

namespace whowins::commands {

/// A table whose cells are not solved yet.
struct TableLayout {
  OutcomeTable table;
  /// The search needs these. There is one for each cell, in the order of the groups and their cells.
  std::vector<game::Case> cases;

  /// Adds a cell to the last group.
  void add_cell(inputs::MadeInput input, std::vector<Int> coordinates = {}) {
    OutcomeTable::Cell& cell = table.groups.back().cells.emplace_back();
    cell.input = std::move(input.text);
    cell.coordinates = std::move(coordinates);
    cell.first_player = winner_of(input.entered.first.mover);

    cell.readings.reserve(input.readings.size());
    for (inputs::Reading& reading : input.readings) {
      cell.readings.push_back({reading.field, std::move(reading.name), std::move(reading.value), reading.is_size});
    }
    cases.push_back(std::move(input.entered));
  }
};

/// Lays out a strip or a grid, if every input is the same few numbers, of which one or two vary. Throws if that would
/// take too many cells.
std::optional<TableLayout> lay_out_on_axes(InputLister& lister, const TableRequest& request);

/// Lays out a group for each of the first few lengths. There is none if the rules accept no small input.
TableLayout lay_out_by_length(InputLister& lister, const TableRequest& request, game::Rules& rules, Memory& memory);

}  // namespace whowins::commands
