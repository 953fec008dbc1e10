#pragma once

#include "solve/search/tree_search.hpp"

namespace whowins::search {

/// Records in the search the exact value of `root`, and of all that it leads to, in a game with cycles. It lists all
/// those positions, and works back from the ends. A player gets the best payoff that they can force, if that is better
/// for them than endless play. Where points count, only the player whom endless play favours may gain from them.
void solve_by_retrograde_analysis(TreeSearch& search, game::PositionView root);

}  // namespace whowins::search
