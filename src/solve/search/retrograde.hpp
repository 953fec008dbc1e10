#pragma once

#include "solve/search/tree_search.hpp"

namespace whowins::search {

/// Records in the search the exact value of `root`, and of all that it leads to, in a game with cycles and no scores.
/// It lists all those positions, and works back from the ends. A player gets the best payoff whose ends they can force.
/// What neither can force is endless play, which is worth 0.
void solve_by_retrograde_analysis(TreeSearch& search, game::PositionView root);

}  // namespace whowins::search
