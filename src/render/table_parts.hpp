// What the renderers of a table share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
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

/// Returns the different values on one axis of a strip or a grid, ascending.
std::vector<std::int64_t> axis_values(const OutcomeTable& table, std::size_t axis);

/// Counts the characters that the longest of these ascending values takes.
std::size_t widest(std::span<const std::int64_t> values);

std::size_t count_of(const Group& group, Outcome outcome);

/// Returns the outcomes that occur, the rarest first and unknown last.
std::vector<Outcome> outcomes_by_rarity(const Group& group);

/// Returns "Alice wins", and then in brackets the game's own word for that, if it has one.
std::string outcome_name(const OutcomeTable& table, Outcome outcome);

/// Returns "length 3, numbers up to 9: 165 inputs".
std::string group_title(const OutcomeTable& table, const Group& group);

}  // namespace whowins::render
