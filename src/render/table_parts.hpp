// What the renderers of a table share with each other and with the front ends.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <whowins/table.hpp>

namespace whowins::render {

using Cell = OutcomeTable::Cell;
using Group = OutcomeTable::Group;
using Reading = OutcomeTable::Reading;

/// A cell's winner, or nothing if that is unknown.
using Outcome = std::optional<Winner>;

/// These are all the outcomes, in the order of a legend.
inline constexpr std::array<Outcome, 4> kOutcomes{Winner::alice, Winner::bob, Winner::draw, std::nullopt};

/// Reads a range that is written as LO..HI or as one value. It is empty for any other text, or if LO is above HI.
std::optional<TableRequest::Range> parse_range(std::string_view text);

/// Returns the different values on one axis of a strip or a grid, ascending.
std::vector<std::int64_t> axis_values(const OutcomeTable& table, std::size_t axis);

/// Counts the characters that the longest of these ascending values takes.
std::size_t widest(std::span<const std::int64_t> values);

std::size_t count_of(const Group& group, Outcome outcome);

/// Returns the outcomes that occur, the rarest first and unknown last.
std::vector<Outcome> outcomes_by_rarity(const Group& group);

/// Returns "Alice wins", and then in brackets the game's own word for that, if it has one.
std::string outcome_name(const OutcomeTable& table, Outcome outcome);

/// Returns a cell's input on one line, as in "k=2 heaps=[1,3]".
std::string input_label(const Cell& cell);

/// Returns "length 3, numbers up to 9: 165 inputs".
std::string group_title(const OutcomeTable& table, const Group& group);

}  // namespace whowins::render
