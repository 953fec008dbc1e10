#include "solve/search/rules_strategy.hpp"

#include <algorithm>

namespace whowins::analysis {

RulesStrategy::RulesStrategy(search::Worker& worker, game::Case entered, bool may_use_claim)
    : worker_(worker), rules_(*worker.rules), case_(std::move(entered)), may_use_claim_(may_use_claim) {
  worker_.search->enter(case_);
}

std::optional<game::Answer> RulesStrategy::known_answer() {
  return may_use_claim_ ? std::optional(worker_.search->claim(case_)) : std::nullopt;
}

std::vector<game::Turn> RulesStrategy::moves(game::PositionView position, game::MoveCursor& cursor, std::size_t most,
                                             UInt skipped) {
  constexpr UInt kBatch = 64;
  game::MoveList list(meter().memory());
  for (; skipped > 0 && !cursor.done; list.clear()) {
    rules_.expand(position, cursor, std::min(skipped, kBatch), list);
    skipped -= list.moves.size();
  }
  list.with_labels = true;
  if (!cursor.done) rules_.expand(position, cursor, most, list);
  std::vector<game::Turn> turns;
  for (std::size_t k = 0; k < list.moves.size(); ++k) {
    const game::Move& move = list.moves[k];
    game::Turn& turn = turns.emplace_back(
        game::Turn{list.labels[k].empty() ? "the only move" : list.labels[k], move.points, move.payoff});
    if (move.next != game::kNobody) turn.next = {std::string(list.position(move).bytes), move.next};
  }
  return turns;
}

std::optional<game::Turn> RulesStrategy::move_at(game::PositionView position, game::MoveCursor cursor, UInt skipped) {
  std::vector<game::Turn> one = moves(position, cursor, 1, skipped);
  return one.empty() ? std::nullopt : std::optional(std::move(one[0]));
}

}  // namespace whowins::analysis
