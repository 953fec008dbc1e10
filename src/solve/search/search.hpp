#pragma once

#include <memory>
#include <optional>
#include <string>

#include "game/rules.hpp"
#include "solve/search/transposition_table.hpp"

namespace whowins::search {

/// Exact search of one game, by one thread. All values are Alice's. A search that throws leaves what it knows intact.
class Search {
 public:
  Search(game::Rules& rules, Meter& meter) : rules_(rules), meter_(meter), table_(meter.memory()) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  /// Enters the case in the rules too. The table is kept if the case has the constants of the last one.
  void enter(const game::Case& entered);
  /// Empties the table and gives memory back.
  virtual void forget() { table_.clear(); }

  virtual Int value(game::PositionView position) = 0;
  /// Often far quicker than the value.
  virtual Winner winner(game::PositionView position) { return winner_of(value(position)); }

  /// The answer to a case, by search or by the rules' claim.
  game::Answer answer(const game::Case& entered);
  game::Answer claim(const game::Case& entered);

  [[nodiscard]] std::size_t positions() const { return table_.size(); }
  [[nodiscard]] game::Rules& rules() const { return rules_; }

 protected:
  game::Rules& rules_;
  Meter& meter_;
  TranspositionTable table_;

 private:
  std::optional<std::string> constants_;
};

/// The search that suits the rules.
std::unique_ptr<Search> make_search(game::Rules& rules, Meter& meter);

}  // namespace whowins::search
