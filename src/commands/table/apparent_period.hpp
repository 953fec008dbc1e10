#pragma once

#include <optional>
#include <span>

#include <whowins/table.hpp>

namespace whowins::commands {

/// Finds the least period that the answers show three times over, and for the last two thirds of the cells before the
/// first unknown one. It takes linear time.
std::optional<OutcomeTable::Period> apparent_period(std::span<const OutcomeTable::Cell> strip);

}  // namespace whowins::commands
