// Short ways from a game and a text to its answers, or to its search.
#pragma once

#include "game/text_feed.hpp"
#include "load/access.hpp"
#include "solve/search/solve_cases.hpp"

namespace whowins::test {

inline std::string text_of(const Answers& answers) {
  std::string text;
  answers.print([&](std::string_view piece) { text += piece; });
  return text;
}

inline std::string solved(const Game& game, std::string input, const Options& options = {}) {
  return text_of(solve(game, Input::text(std::move(input)), options));
}

inline search::Setup setup_of(const Game& game, search::Style style) {
  search::Setup setup = detail::Access::of(game).setup();
  setup.style = style;
  return setup;
}

/// A game's rules and search, with the cases of one input.
struct Searching {
  Searching(const Game& game, std::string text, search::Style style = search::Style::fast)
      : worker(setup_of(game, style), budget) {
    Input input = Input::text(std::move(text));
    game::TextFeed feed(*worker.rules, detail::Access::take(input), Cases::usual, game::Purpose::everything, budget);
    for (game::Case read; feed.next(read);) cases.push_back(read);
  }

  Budget budget;
  search::Worker worker;
  std::vector<game::Case> cases;
};

}  // namespace whowins::test
