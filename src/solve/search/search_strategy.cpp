#include "solve/search/search_strategy.hpp"

#include <set>

#include "base/text.hpp"
#include "game/text_feed.hpp"
#include "solve/search/alpha_beta.hpp"
#include "solve/search/rules_strategy.hpp"
#include "solve/search/sums.hpp"

namespace whowins::analysis {
namespace {

using game::name_of;

class TreeStrategy final : public RulesStrategy {
 public:
  TreeStrategy(search::Worker& worker, game::Case entered, bool may_use_claim)
      : RulesStrategy(worker, std::move(entered), may_use_claim),
        search_(static_cast<search::AlphaBeta&>(*worker.search)) {}

  std::string reason() override {
    const Int lead = value(first());
    const std::string_view mover = name_of(first().mover);
    const std::string_view leader = name_of(sign(lead));
    const std::optional<game::Turn> best = best_move(first());
    if (!best)
      return concat(mover, " has no move, and by the rules ",
                    lead == 0 ? "that is a draw" : concat(leader, " then wins"), '.');
    if (traits().scores || magnitude(lead) > 1) {
      return lead == 0 ? "Under best play the score ends level: either player can hold the other to that."
                       : concat("Under best play ", leader, " ends ", grouped(magnitude(lead)), " ahead, and ",
                                name_of(-sign(lead)), " can hold the lead to that.");
    }
    if (lead == 0)
      return ends(*best)
                 ? "Neither player can force a win, so best play ends in a draw."
                 : "Neither player can force an end that they would win, so play goes on for ever, which is a draw.";
    if (sign(lead) != first().mover) return concat("Whatever ", mover, " does first, ", leader, " has a way to win.");
    return concat(
        mover, " starts with ", best->label,
        best->next ? concat(", and then wins whatever ", name_of(-first().mover), " does.") : ", which wins at once.");
  }

  std::string key(game::PositionView position) override { return search_.key_of(position); }

  // The search that found the value left a best move's proof in its table, so no other move needs searching.
  std::optional<game::Turn> best_move(game::PositionView position) override {
    constexpr std::size_t kBatch = 32;
    const Int worth = position.mover * value(position);
    const Int now = search_.bounds(position).proved_at;
    const bool must_progress = worth > 0 && !traits().scores;
    game::MoveList list(meter().memory());
    bool has_moves = false;
    for (game::MoveCursor cursor; !cursor.done; list.clear()) {
      const game::MoveCursor before = cursor;
      rules().expand(position, cursor, kBatch, list);
      has_moves |= !list.moves.empty();
      // A winner takes the position that was proved first, which is nearest the end, and a loser the last.
      std::optional<std::size_t> best;
      Int best_rank = kIntMax;
      for (std::size_t k = 0; k < list.moves.size(); ++k) {
        const auto [least, proved_at] = assured(position.mover, list, list.moves[k]);
        const Int rank = worth < 0 ? -proved_at : proved_at;
        if (least < worth || (must_progress && proved_at >= now) || rank >= best_rank) continue;
        best = k;
        best_rank = rank;
      }
      if (best) return move_at(position, before, *best);
    }
    if (!has_moves) return std::nullopt;
    throw rules().fault(
        "no move keeps the value of this position, so canonical() merges positions that differ in value",
        show(position.bytes), "'whowins check' finds the smallest such position");
  }

 private:
  // What the table says that a move gets the mover at least, and when that was proved.
  std::pair<Wide, Int> assured(game::Player mover, const game::MoveList& list, const game::Move& move) {
    if (move.next == game::kNobody) return {move.points + Wide{mover} * move.payoff, 0};
    const search::Entry& child = search_.bounds(list.position(move));
    const Int least = move.next == mover ? child.lo : -child.hi;
    return {least == -search::kInfinity ? Wide{kIntMin} : Wide{least} + move.points, Int{child.proved_at}};
  }

  // Whether the line that starts with this move comes to an end, rather than back to a position.
  bool ends(game::Turn turn) {
    constexpr std::size_t kLongest = 10'000;
    std::set<std::pair<std::string, game::Player>> seen;
    while (turn.next && seen.size() < kLongest) {
      if (!seen.emplace(key(*turn.next), turn.next->mover).second) return false;
      turn = best_move(*turn.next).value_or(game::Turn());
    }
    return true;
  }

  search::AlphaBeta& search_;
};

class SumStrategy final : public RulesStrategy {
 public:
  SumStrategy(search::Worker& worker, game::Case entered, bool may_use_claim)
      : RulesStrategy(worker, std::move(entered), may_use_claim), search_(static_cast<search::Sums&>(*worker.search)) {}

  std::string reason() override {
    ByteBuffer parts(meter().memory());
    rules().append_parts(first().bytes, parts);
    std::vector<game::Bytes> all;
    for (game::PartList list(parts.from(0)); !list.empty();) all.push_back(list.take());
    const auto describe = [&](std::size_t k) {
      return std::pair(game::brief(rules().show_part(all[k]).items[0], 30), search_.grundy(all[k]));
    };
    return game::grundy_reason(all.size(), describe, search_.grundy_of_all(parts.from(0)), first().mover);
  }

  std::optional<game::Turn> best_move(game::PositionView position) override {
    constexpr std::size_t kBatch = 32;
    ByteBuffer parts(meter().memory());
    rules().append_parts(position.bytes, parts);
    const Int total = search_.grundy_of_all(parts.from(0));
    game::MoveList list(meter().memory());
    UInt index = 0;
    for (game::PartList all(parts.from(0)); total != 0 && !all.empty(); ++index) {
      const game::Bytes part = all.take();
      const Int wanted = search_.grundy(part) ^ total;
      if (wanted >= search_.grundy(part)) continue;
      for (game::MoveCursor cursor = search_.way_to(part, wanted); !cursor.done; list.clear()) {
        game::MoveCursor whole = cursor;
        whole.path.insert(whole.path.begin(), index);
        rules().expand_part(part, cursor, kBatch, list);
        for (std::size_t k = 0; k < list.moves.size(); ++k) {
          if (search_.grundy_of_all(list.position(list.moves[k]).bytes) == wanted) return move_at(position, whole, k);
        }
      }
    }
    return move_at(position, {});
  }

 private:
  search::Sums& search_;
};

}  // namespace

std::unique_ptr<game::Strategy> search_strategy(search::Worker& worker, game::Case entered, bool may_use_claim) {
  if (worker.rules->traits().is_sum) return std::make_unique<SumStrategy>(worker, std::move(entered), may_use_claim);
  return std::make_unique<TreeStrategy>(worker, std::move(entered), may_use_claim);
}

void visit_cases(const game::RulesMaker& make_rules, std::unique_ptr<input::Source> source, Cases cases,
                 bool may_use_claim, Budget& budget, const game::CaseVisitor& visit) {
  search::Worker worker(make_rules, budget);
  std::pmr::vector<game::Case> all(&budget.memory());
  game::TextFeed feed(*worker.rules, std::move(source), cases, budget);
  for (game::Case read; feed.next(read);) {
    budget.memory().charge(read.first.bytes.size() + read.constants.size());
    all.push_back(read);
  }
  worker.meter.describe = [&] { return search::progress_of(*worker.search, budget); };
  for (const game::Case& read : all) {
    try {
      visit(*search_strategy(worker, read, may_use_claim), worker.meter, read.number, all.size());
    } catch (const Error& error) {
      throw search::with_progress(error, *worker.search, all.size() > 1 ? read.number : 0, false);
    }
  }
}

}  // namespace whowins::analysis
