#include "solve/search/search.hpp"

#include "solve/search/alpha_beta.hpp"
#include "solve/search/sums.hpp"

namespace whowins::search {

void Search::enter(const game::Case& entered) {
  if (constants_ != entered.constants) {
    table_.clear();
    constants_ = entered.constants;
  }
  rules_.enter(entered);
}

game::Answer Search::answer(const game::Case& entered) {
  enter(entered);
  const Int found = rules_.traits().has_answer ? value(entered.first) : static_cast<Int>(winner(entered.first));
  return {winner_of(found),
          rules_.answer(entered, found, [&](game::PositionView position) { return value(position); })};
}

game::Answer Search::claim(const game::Case& entered) {
  enter(entered);
  return rules_.claim(entered, [&](game::PositionView position) { return value(position); });
}

std::unique_ptr<Search> make_search(game::Rules& rules, Meter& meter) {
  if (rules.traits().is_sum) return std::make_unique<Sums>(rules, meter);
  return std::make_unique<AlphaBeta>(rules, meter, rules.traits().has_canonical);
}

}  // namespace whowins::search
