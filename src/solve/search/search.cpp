#include "solve/search/search.hpp"

#include <cassert>

namespace whowins::search {

Search::Search(game::Rules& rules, Meter& meter, bool may_tabulate)
    : rules_(rules), meter_(meter), table_(meter.memory()), may_tabulate_(may_tabulate) {
  if (may_tabulate) tabulations_ = rules.make_tabulations();
}

void Search::forget() {
  table_.clear();
  // Those that gave up get another chance, as they may have lacked memory.
  tabulations_.clear();
  if (may_tabulate_) tabulations_ = rules_.make_tabulations();
}

std::optional<Int> Search::tabulated(game::PositionView position, game::Precision precision) {
  for (; has_tabulation(); tabulations_.erase(tabulations_.begin())) {
    if (const std::optional<Int> found = tabulations_.front()->value(position, precision)) return found;
  }
  return std::nullopt;
}

void Search::never_tabulate() {
  may_tabulate_ = false;
  tabulations_.clear();
}

void Search::enter(const game::Case& entered) {
  if (constants_ != entered.constants) {
    table_.clear();
    for (const auto& tabulation : tabulations_) tabulation->clear();
    constants_ = entered.constants;
  }
  for (const auto& tabulation : tabulations_) tabulation->begin_case(entered.first.bytes);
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

game::Answer Search::answer_for_text(const game::Case& entered) {
  if (rules_.traits().needs_first_value) return answer(entered);

  enter(entered);
  const auto valuer = [&](game::PositionView position) { return value(position); };
  return {.winner = std::nullopt, .text = rules_.answer(entered, 0, valuer, game::Ways::first).text};
}

game::Answer Search::claim(const game::Case& entered, game::Ways ways) {
  assert(rules_.traits().has_claim);
  enter(entered);
  return rules_.claim(entered, [&](game::PositionView position) { return value(position); }, ways);
}

}  // namespace whowins::search
