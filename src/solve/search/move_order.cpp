#include "solve/search/move_order.hpp"

#include <algorithm>
#include <bit>

namespace whowins::search {
namespace {

// This is the rank of a move that always cuts off. A point that it gains, or a reply that it takes away, adds as much.
constexpr Int kPerfect = Int{1} << 16;

}  // namespace

// Where parts are interchangeable, an option names a part that is like any other, so its history is noise. The listed
// order then does better, because it keeps to few positions.
MoveOrder::MoveOrder(game::Rules& rules, Style style)
    : rules_(rules),
      is_symmetric_(rules.traits().symmetric),
      ranks_moves_(style == Style::fast && !rules.traits().sorts_its_parts),
      uses_replies_(ranks_moves_ && rules.traits().last_move_wins) {}

MoveOrder::History& MoveOrder::history_of(const game::Move& move, game::Player mover) {
  // A board has some hundreds of different moves, of which few collide among this many.
  constexpr std::size_t kHistories = std::size_t{1} << 13;

  if (histories_.empty()) histories_.resize(kHistories);
  const std::size_t side = !is_symmetric_ && mover == game::kBob ? 1 : 0;
  return histories_[(std::size_t{move.signature} * 2 + side) % kHistories];
}

Int MoveOrder::rank_of(const game::Move& move, game::Player mover) {
  constexpr Int kMostPoints = Int{1} << 40;  // so that no rank overflows

  const History& history = history_of(move, mover);
  return kPerfect * std::clamp(move.points, -kMostPoints, kMostPoints) + kPerfect * history.cut_offs / history.tries;
}

// Counting the replies to a move costs about as much as expanding a position. It is worth that only where the search
// of one move is seen to take many times as long as counting for all, which is near the root.
bool MoveOrder::replies_pay(std::size_t moves, const Situation& situation) const {
  constexpr UInt kTimesAsLong = 32;

  if (!uses_replies_) return false;
  if (situation.depth >= efforts_.size()) return true;
  const Effort& effort = efforts_[situation.depth];
  return effort.positions >= kTimesAsLong * moves * effort.moves;
}

// There are few moves, and equal ones must keep their order, so this sorts by insertion.
void MoveOrder::sort(std::span<game::Move> moves, const game::MoveList& list, const Situation& situation) {
  // Where all moves leave more replies than this, counting on would cost more than it could tell.
  constexpr std::size_t kMostReplies = 256;

  if (moves.size() < 2 || !ranks_moves_at(situation.depth)) return;
  const bool counts_replies = replies_pay(moves.size(), situation);
  if (ranked_.size() < moves.size()) ranked_.resize(moves.size());

  for (std::size_t k = 0; k < moves.size(); ++k) {
    Int rank = rank_of(moves[k], situation.mover);
    if (counts_replies && moves[k].next != situation.mover) {
      rank -= kPerfect * static_cast<Int>(rules_.count_moves(list.position(moves[k]), kMostReplies));
    }

    std::size_t place = k;
    for (; place > 0 && ranked_[place - 1].first < rank; --place) ranked_[place] = ranked_[place - 1];
    ranked_[place] = {rank, moves[k]};
  }
  for (std::size_t k = 0; k < moves.size(); ++k) moves[k] = ranked_[k].second;
}

void MoveOrder::learn(const game::Move& move, const Situation& situation, bool cut_off, UInt positions) {
  if (!ranks_moves_at(situation.depth)) return;

  // A try weighs by the logarithm of its size, as the few tries near the root matter more than the many near the end.
  const auto weight = static_cast<std::uint32_t>(std::bit_width(positions + 1));
  History& history = history_of(move, situation.mover);
  if (history.tries > INT32_MAX) history = {history.cut_offs / 2, history.tries / 2};
  history.tries += weight;
  if (cut_off) history.cut_offs += weight;

  if (!uses_replies_) return;
  if (efforts_.size() <= situation.depth) efforts_.resize(situation.depth + 1);
  efforts_[situation.depth].positions += positions;
  ++efforts_[situation.depth].moves;
}

}  // namespace whowins::search
