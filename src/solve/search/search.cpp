#include "solve/search/search.hpp"

#include <cassert>

namespace whowins::search {

void Search::enter(const game::Case& entered) {
  if (constants_ != entered.constants) {
    table_.clear();
    constants_ = entered.constants;
  }
  rules_.enter(entered);
  begin_case();
}

game::Answer Search::answer(const game::Case& entered, game::Ways ways) {
  assert(entered.has_position);
  enter(entered);

  // Only an answer() in the rules can print more than the winner.
  const Int found = rules_.traits().has_answer ? value(entered.first) : static_cast<Int>(winner(entered.first));
  return rules_.answer(entered, found, [&](game::PositionView position) { return value(position); }, ways);
}

game::Answer Search::claim(const game::Case& entered, game::Ways ways) {
  assert(rules_.traits().has_claim);
  enter(entered);
  return rules_.claim(entered, [&](game::PositionView position) { return value(position); }, ways);
}

}  // namespace whowins::search
