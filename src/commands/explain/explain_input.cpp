// The public calls that explain every case of an input.
#include <whowins/explain.hpp>

#include <utility>

#include "commands/explain/explain.hpp"
#include "load/access.hpp"

namespace whowins {

void explain_each(const Game& game, Input input, const std::function<void(Explanation)>& take, const Options& options) {
  Budget budget(options);
  const auto explain_one = [&](game::Strategy& strategy, Meter& meter, UInt number, UInt count) {
    Explanation explanation = commands::explain_case(strategy, meter);
    explanation.case_number = number;
    explanation.case_count = count;
    take(std::move(explanation));
  };
  detail::Access::of(game).visit_cases(std::move(input), options, budget, explain_one);
}

std::vector<Explanation> explain(const Game& game, Input input, const Options& options) {
  std::vector<Explanation> all;
  explain_each(game, std::move(input), [&](Explanation one) { all.push_back(std::move(one)); }, options);
  return all;
}

}  // namespace whowins
