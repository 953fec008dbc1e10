#pragma once

#include "game/strategy.hpp"
#include "solve/search/search.hpp"

namespace whowins::search {

/// What all strategies by search share: the moves of a position, and the way to show it, come from the rules.
class RulesStrategy : public game::Strategy {
 public:
  /// Enters the case in the search.
  RulesStrategy(Search& search, game::Case entered, Fallback fallback);

  [[nodiscard]] const game::Position& first() const override { return case_.first; }
  [[nodiscard]] bool has_position() const override { return case_.has_position; }
  [[nodiscard]] const game::Traits& traits() const override { return rules().traits(); }
  std::string answer() override { return search_.answer(case_).text; }
  [[nodiscard]] bool has_known_answer() const override { return fallback_ == Fallback::claim; }
  std::optional<game::Answer> known_answer() override;
  Int value(game::PositionView position) override { return search_.value(position); }
  std::vector<game::Turn> moves(game::PositionView position, game::MoveCursor& cursor, std::size_t most,
                                UInt skipped) override;
  Value show(game::Bytes position) override { return rules().show(position); }
  Value draw(game::Bytes position) override { return rules().draw(position); }

 protected:
  /// How many moves are listed at a time in looking for a good one. Each batch starts the rules' move() anew, and all
  /// its moves past the good one are wasted.
  static constexpr std::size_t kBatchOfMoves = 32;

  [[nodiscard]] game::Rules& rules() const { return search_.rules(); }
  [[nodiscard]] Meter& meter() const { return search_.meter(); }
  /// The move that lies `skipped` moves past the cursor, if there is one.
  std::optional<game::Turn> move_at(game::PositionView position, game::MoveCursor cursor, UInt skipped = 0);

 private:
  Search& search_;
  game::Case case_;
  Fallback fallback_;
};

}  // namespace whowins::search
