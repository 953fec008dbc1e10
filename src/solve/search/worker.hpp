#pragma once

#include <memory>
#include <optional>
#include <string>

#include <whowins/options.hpp>

#include "game/heap_rules.hpp"
#include "solve/search/search.hpp"

namespace whowins::search {

/// All that a thread needs to start work on a game.
struct Setup {
  game::RulesMaker make_rules;
  /// The take-and-break game that has the game's Grundy values, if one is known.
  std::optional<game::HeapGame> heap_game = std::nullopt;
  /// With any method but `search`, the octal engine takes the place of the search where it can.
  Method method = Method::search;
  Style style = Style::fast;
};

/// The rules and the search of one thread.
class Worker {
 public:
  /// Computes the constants of the rules, within the budget.
  Worker(const Setup& setup, Budget& budget);

  /// Whether the rules have a claim, or the octal engine can answer their cases.
  [[nodiscard]] bool has_known_solution() const { return rules->traits().has_claim || engine_ != nullptr; }
  /// Enters a case and answers it by the claim or, if there is none, by the octal engine. One of them must exist.
  game::Answer known_answer(const game::Case& entered, game::Ways ways);

  /// The line of progress, as in "1,200 positions, 3 MB, 2 s".
  [[nodiscard]] std::string progress() const;

  Meter meter;
  std::unique_ptr<game::Rules> rules;
  std::shared_ptr<Search> search;

 private:
  std::shared_ptr<Search> engine_;  // may be null, or the same as `search`
};

}  // namespace whowins::search
