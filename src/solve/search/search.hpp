#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "game/rules.hpp"
#include "game/strategy.hpp"
#include "solve/search/transposition_table.hpp"

namespace whowins::search {

/// What a strategy answers where its search does not finish.
enum class Fallback { none, claim };

/// A plain search lists moves in their order for a table of whole positions. It is the twin that tests compare with.
enum class Style { fast, plain };

/// Finds the exact values of one game's positions, for one thread. All values are Alice's. A search that throws keeps
/// what it has proved, and may be used again.
class Search {
 public:
  Search(game::Rules& rules, Meter& meter, bool may_tabulate);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  /// Makes this the current case, in the rules too. The table is kept if the case has the constants of the last one.
  void enter(const game::Case& entered);
  /// Empties the table and gives memory back.
  virtual void forget();

  /// The value of a position of the current case.
  virtual Int value(game::PositionView position) = 0;
  /// The sign of the value, which is often far quicker to find.
  virtual Winner winner(game::PositionView position) { return winner_of(value(position)); }
  /// The Grundy value of each part of a position. A game that is not a sum has no parts.
  virtual std::vector<Int> part_values(game::PositionView /*position*/) { return {}; }

  /// Enters a case and searches for its answer.
  game::Answer answer(const game::Case& entered, game::Ways ways = game::Ways::first);
  /// Does the same, but leaves the winner out where the text does not depend on it.
  game::Answer answer_for_text(const game::Case& entered);
  /// Enters a case and runs the rules' claim, which must exist. The search serves the claim's calls of `value_of`.
  game::Answer claim(const game::Case& entered, game::Ways ways = game::Ways::first);
  /// Enters a case and gives perfect play in it. The strategy is good until another case is entered.
  virtual std::unique_ptr<game::Strategy> strategy(game::Case entered, Fallback fallback) = 0;

  /// Whether the values come from visiting positions, so that their number says how far the work has got.
  [[nodiscard]] virtual bool visits_positions() const { return true; }
  [[nodiscard]] std::size_t positions() const {
    return table_.size() + (has_tabulation() ? tabulations_.front()->positions() : 0);
  }
  [[nodiscard]] game::Rules& rules() const { return rules_; }
  [[nodiscard]] Meter& meter() const { return meter_; }

 protected:
  /// The rules have just entered a case.
  virtual void begin_case() {}

  /// Asks the rules' own search first. It is empty if they have none that suits the game.
  std::optional<Int> tabulated(game::PositionView position, game::Precision precision);
  [[nodiscard]] bool has_tabulation() const { return !tabulations_.empty(); }
  void never_tabulate();

  game::Rules& rules_;
  Meter& meter_;
  TranspositionTable table_;

 private:
  std::optional<std::string> constants_;  // those of the case that the table is about
  bool may_tabulate_;
  game::Tabulations tabulations_;  // those that have not given up
};

}  // namespace whowins::search
