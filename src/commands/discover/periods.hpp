#pragma once

#include "commands/discover/terms.hpp"

namespace whowins::commands::discover {

/// Adds a term that looks `wanted` up in a short table, by a remainder of a number of the input, if one is right on
/// these rows and costs less than `limit`. A game with a fixed set of moves has such a period.
std::optional<TermId> periodic_term(const Column& wanted, const Rows& rows, Terms& terms, int limit, Meter& meter);

}  // namespace whowins::commands::discover
