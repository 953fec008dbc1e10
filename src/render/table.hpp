#pragma once

#include <string>
#include <string_view>

#include <whowins/table.hpp>

namespace whowins::render {

/// Gives styled text: a strip, a grid, or the inputs of each length by outcome.
std::string table_text(const OutcomeTable& table);

/// Gives a head and a row for each cell.
std::string table_csv(const OutcomeTable& table);

std::string table_svg(const OutcomeTable& table, std::string_view title);

/// Gives a line of JSON about the whole table, and then one for each cell.
std::string table_json(const OutcomeTable& table);

}  // namespace whowins::render
