#include "commands/play/history.hpp"

#include <cassert>

namespace whowins::commands {

MatchHistory::MatchHistory(game::Strategy& strategy) : strategy_(strategy) {
  entries_.push_back({std::make_shared<const Standing>(Standing{strategy.first()})});
}

void MatchHistory::make(const game::Turn& turn) {
  const Standing& before = *now();
  assert(before.position.has_value());
  const game::Player mover = before.position->mover;

  Standing after{turn.next, turn.payoff, before.alice_points, before.bob_points};
  if (mover == game::kAlice) {
    after.alice_points += turn.points;
  } else {
    after.bob_points += turn.points;
  }

  const bool keeps_turn = turn.next && turn.next->mover == mover;
  const std::size_t run_start = keeps_turn ? entries_.back().run_start : entries_.size();
  entries_.push_back({std::make_shared<const Standing>(std::move(after)), run_start});
  if (!keeps_turn) return;

  try {
    const auto [visit, is_new] = visits_.emplace(run_start, strategy_.key(*turn.next));
    if (is_new) entries_.back().visit = visit;
    entries_.back().is_repeat = !is_new;
  } catch (...) {
    // A key runs the rules, which may fail or reach a limit. The move then does not count.
    entries_.pop_back();
    throw;
  }
}

bool MatchHistory::undo(std::optional<game::Player> player) {
  // Every entry but the last has a position, in which a move was made.
  std::size_t kept = entries_.size() - 1;
  while (kept > 0 && player && entries_[kept - 1].standing->position->mover != player) --kept;
  if (kept == 0) return false;

  while (entries_.size() > kept) {
    if (const auto& visit = entries_.back().visit) visits_.erase(*visit);
    entries_.pop_back();
  }
  return true;
}

}  // namespace whowins::commands
