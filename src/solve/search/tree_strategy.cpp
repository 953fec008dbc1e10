// Perfect play from the bounds that a search has left in its table.
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "solve/search/rules_strategy.hpp"
#include "solve/search/tree_search.hpp"

namespace whowins::search {
namespace {

using game::name_of;

class TreeStrategy final : public RulesStrategy {
 public:
  TreeStrategy(TreeSearch& search, game::Case entered, Fallback fallback)
      : RulesStrategy(search, std::move(entered), fallback), tree_(search) {}

  std::string reason(game::PositionView position) override {
    const Int lead = value(position);
    const std::string_view mover = name_of(position.mover);
    const std::string_view leader = name_of(sign(lead));
    const std::optional<game::Turn> best = best_move(position);
    if (!best) {
      return concat(mover, " has no move, and by the rules ",
                    lead == 0 ? "that is a draw" : concat(leader, " then wins"), '.');
    }

    if (lead != 0 && position_worth(position) == endless_worth(position.mover) && !line_ends(*best)) {
      return concat(name_of(-sign(lead)), " cannot force a better end, so play goes on for ever, and by the rules ",
                    leader,
                    magnitude(lead) > 1 ? concat(" is then ", grouped(magnitude(lead)), " ahead.") : " then wins.");
    }

    if (traits().scores || magnitude(lead) > 1) {
      if (lead == 0) return "Under best play the score ends level: either player can hold the other to that.";
      return concat("Under best play ", leader, " ends ", grouped(magnitude(lead)), " ahead, and ",
                    name_of(-sign(lead)), " can hold the lead to that.");
    }

    if (lead == 0) {
      if (line_ends(*best)) return "Neither player can force a win, so best play ends in a draw.";
      return "Neither player can force an end that they would win, so play goes on for ever, which is a draw.";
    }

    if (sign(lead) != position.mover) return concat("Whatever ", mover, " does first, ", leader, " has a way to win.");
    if (!best->next) return concat(mover, " starts with ", best->label, ", which wins at once.");
    return concat(mover, " starts with ", best->label, ", and then wins whatever ", name_of(-position.mover), " does.");
  }

  std::string key(game::PositionView position) override { return std::string(tree_.entry_of(position).key()); }

  Wide final_lead(Wide so_far, game::PositionView position) override {
    return (magnitude(position_worth(position)) == kInfinity ? 0 : so_far) + value(position);
  }

  // The search that found the value left a best move's proof in its table, so no other move needs searching.
  std::optional<game::Turn> best_move(game::PositionView position) override {
    const Int worth = position_worth(position);
    const bool is_tabulated = tree_.is_tabulating();
    const Proof proof{worth, is_tabulated ? 0 : TreeSearch::proved_at(tree_.entry_of(position))};
    game::MoveList list(meter().memory());
    bool has_moves = false;
    for (game::MoveCursor cursor; !cursor.done; list.clear()) {
      const game::MoveCursor before = cursor;
      rules().expand(position, cursor, kBatchOfMoves, list);
      has_moves |= !list.moves.empty();
      const std::optional<std::size_t> best =
          is_tabulated ? first_worth(list, position.mover, worth) : best_of(list, position.mover, proof);
      if (best) return move_at(position, before, *best);
    }

    if (!has_moves) return std::nullopt;
    const Error fault =
        rules().fault("no move keeps the value of this position, so canonical() merges positions that differ in value",
                      show(position.bytes), "");
    throw with_advice(fault, "", "find the smallest such position", Remedy::check_game);
  }

 private:
  // What the table has proved that the mover gets at least, and when it proved that.
  struct Proof {
    Wide least;
    Int proved_at;
  };

  // These give values to the mover as the table holds them, so they may be infinite.
  [[nodiscard]] Int endless_worth(game::Player mover) const { return mover * tree_.endless_worth(); }
  Int position_worth(game::PositionView position) {
    const Int found = value(position);
    return tree_.is_tabulating() ? position.mover * found : tree_.bounds_of(tree_.entry_of(position)).lo;
  }

  // A tabulation proves moves in their order, so the first that keeps the value makes progress. A player who is ahead
  // would rather end the game at once, and one who is behind would rather not.
  std::optional<std::size_t> first_worth(const game::MoveList& list, game::Player mover, Int worth) {
    const auto ends_with_worth = [&](const game::Move& move) {
      return move.next == game::kNobody && move.worth_of_ending(mover) == worth;
    };
    const auto goes_on_with_worth = [&](const game::Move& move) {
      return move.next != game::kNobody && move.points + Wide{mover} * value(list.position(move)) == worth;
    };

    const game::Move* ending = std::ranges::find_if(list.moves, ends_with_worth);
    const game::Move* best = worth > 0 ? ending : list.moves.end();
    if (best == list.moves.end()) best = std::ranges::find_if(list.moves, goes_on_with_worth);
    if (best == list.moves.end()) best = ending;
    if (best == list.moves.end()) return std::nullopt;
    return static_cast<std::size_t>(best - list.moves.begin());
  }

  // The index of the best move in a batch that keeps the position's value, if any does.
  std::optional<std::size_t> best_of(const game::MoveList& list, game::Player mover, const Proof& of_position) {
    // A player who kept the value but came no nearer to the end that they want could go round in circles.
    const bool may_cycle = !traits().scores || tree_.endless_worth() != 0;
    const bool must_progress = may_cycle && of_position.least > endless_worth(mover);
    std::optional<std::size_t> best;
    Int best_rank = kIntMax;
    for (std::size_t k = 0; k < list.moves.size(); ++k) {
      const Proof proof = proof_of(mover, list, list.moves[k]);
      if (proof.least < of_position.least || (must_progress && proof.proved_at >= of_position.proved_at)) continue;

      // Such a player takes the position that was proved first, which is nearest the end, and the other the last.
      const Int rank = of_position.least < endless_worth(mover) ? -proof.proved_at : proof.proved_at;
      if (rank < best_rank) {
        best = k;
        best_rank = rank;
      }
    }
    return best;
  }

  Proof proof_of(game::Player mover, const game::MoveList& list, const game::Move& move) {
    if (move.next == game::kNobody) return {move.worth_of_ending(mover), 0};
    const Entry& child = tree_.entry_of(list.position(move));
    const Bounds bounds = tree_.bounds_of(child);
    const Int least = move.next == mover ? bounds.lo : -bounds.hi;
    return {Wide{least} + (magnitude(least) == kInfinity ? 0 : move.points), TreeSearch::proved_at(child)};
  }

  // Whether the line of best play that starts with this move comes to an end, rather than back to a position.
  bool line_ends(game::Turn turn) {
    // The result only words a reason, so a longer line is taken to end and is not followed.
    constexpr std::size_t kLongestLine = 10'000;
    std::set<std::pair<std::string, game::Player>> seen;
    while (turn.next && seen.size() < kLongestLine) {
      if (!seen.emplace(key(*turn.next), turn.next->mover).second) return false;
      turn = best_move(*turn.next).value_or(game::Turn());
    }
    return true;
  }

  TreeSearch& tree_;
};

}  // namespace

std::unique_ptr<game::Strategy> TreeSearch::strategy(game::Case entered, Fallback fallback) {
  // The positions of one canonical form may list their moves in different orders, so only the stamps in the table can
  // show which of those make progress.
  if (uses_canonical_) never_tabulate();
  return std::make_unique<TreeStrategy>(*this, std::move(entered), fallback);
}

}  // namespace whowins::search
