#pragma once

#include "game/strategy.hpp"
#include "solve/search/solve_cases.hpp"

namespace whowins::analysis {

/// What all strategies by search share: the moves and the looks of a position come from the rules.
class RulesStrategy : public game::Strategy {
 public:
  RulesStrategy(search::Worker& worker, game::Case entered, bool may_use_claim);

  [[nodiscard]] const game::Position& first() const override { return case_.first; }
  [[nodiscard]] const game::Traits& traits() const override { return rules_.traits(); }
  std::string answer() override { return worker_.search->answer(case_).text; }
  std::optional<game::Answer> known_answer() override;
  Int value(game::PositionView position) override { return worker_.search->value(position); }
  std::vector<game::Turn> moves(game::PositionView position, game::MoveCursor& cursor, std::size_t most,
                                UInt skipped) override;
  Value show(game::Bytes position) override { return rules_.show(position); }

 protected:
  [[nodiscard]] game::Rules& rules() const { return rules_; }
  [[nodiscard]] Meter& meter() const { return worker_.meter; }
  /// The move at which a cursor stands.
  std::optional<game::Turn> move_at(game::PositionView position, game::MoveCursor cursor, UInt skipped = 0);

 private:
  search::Worker& worker_;
  game::Rules& rules_;
  game::Case case_;
  bool may_use_claim_;
};

}  // namespace whowins::analysis
