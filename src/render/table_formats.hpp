#pragma once

#include <array>
#include <string>

#include "commands/table/table.hpp"

namespace whowins::cli {

std::string table_as_text(const analysis::Table& table);
std::string table_as_csv(const analysis::Table& table);
std::string table_as_svg(const analysis::Table& table, std::string_view title);

/// Every outcome that a cell can have.
inline constexpr std::array<std::optional<Winner>, 4> kOutcomes{Winner::alice, Winner::bob, Winner::draw, std::nullopt};

/// The different values of one axis, ascending.
std::vector<Int> axis_values(const analysis::Table& table, std::size_t axis);

/// The characters that the longest of these ascending values takes.
std::size_t widest(std::span<const Int> values);

/// The outcomes that occur, the rarest first, and unknown last.
std::vector<std::optional<Winner>> outcomes_by_rarity(const analysis::Group& group);

/// "Alice wins", and then in brackets the game's own word for that, if it has one.
std::string outcome_name(const analysis::Table& table, std::optional<Winner> winner);

/// "length 3, numbers up to 9".
std::string group_title(const analysis::Table& table, const analysis::Group& group);

std::size_t count_of(const analysis::Group& group, std::optional<Winner> winner);

}  // namespace whowins::cli
