#include "solve/search/rules_strategy.hpp"

#include <algorithm>

namespace whowins::search {

RulesStrategy::RulesStrategy(Search& search, game::Case entered, Fallback fallback)
    : search_(search), case_(std::move(entered)), fallback_(fallback) {
  search_.enter(case_);
}

std::optional<game::Answer> RulesStrategy::known_answer() {
  if (!has_known_answer()) return std::nullopt;
  return search_.claim(case_);
}

std::vector<game::Turn> RulesStrategy::moves(game::PositionView position, game::MoveCursor& cursor, std::size_t most,
                                             UInt skipped) {
  // Skipped moves are listed in batches, so that they take little memory however many they are.
  constexpr UInt kBatchOfSkipped = 64;
  game::MoveList list(meter().memory());
  for (; skipped > 0 && !cursor.done; list.clear()) {
    rules().expand(position, cursor, static_cast<std::size_t>(std::min(skipped, kBatchOfSkipped)), list);
    skipped -= list.moves.size();
  }

  list.with_labels = true;
  if (!cursor.done) rules().expand(position, cursor, most, list);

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
  if (one.empty()) return std::nullopt;
  return std::move(one[0]);
}

}  // namespace whowins::search
