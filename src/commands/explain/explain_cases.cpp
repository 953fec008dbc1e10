#include "commands/explain/explain.hpp"

#include "load/access.hpp"

namespace whowins {

void Game::State::explain(Input input, const Options& options,
                          const std::function<void(Explanation, std::uint64_t)>& take) const {
  Budget budget(options);
  visit_cases(std::move(input), options, budget,
              [&](game::Strategy& strategy, Meter& meter, std::uint64_t number, std::uint64_t cases) {
                Explanation explanation = analysis::explain(strategy, meter, strategy.has_known_answer());
                explanation.case_number = number;
                take(std::move(explanation), cases);
              });
}

std::vector<Explanation> explain(const Game& game, Input input, const Options& options) {
  std::vector<Explanation> all;
  detail::Access::of(game).explain(std::move(input), options,
                                   [&](Explanation one, std::uint64_t) { all.push_back(std::move(one)); });
  return all;
}

}  // namespace whowins
