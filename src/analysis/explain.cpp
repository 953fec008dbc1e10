#include "analysis/explain.hpp"

#include <algorithm>
#include <set>

namespace whowins::analysis {
namespace {

constexpr std::size_t kLargestShownBytes = std::size_t{8} << 20;
constexpr Word kStepsBeforeFallback = 60'000'000;

void add_first_moves(game::Strategy& strategy, Meter& meter, Word steps_for_each, Explanation& explanation) {
  constexpr std::size_t kListed = 20;
  const game::Position& first = strategy.first();
  const Int value = strategy.value(first);
  const auto judge = [&](const game::Turn& turn) {
    FirstMove move{turn.label};
    try {
      const Allowance allowance(meter, steps_for_each);
      const Wide lead = strategy.value_after(first.mover, turn);
      move.winner = lead > 0 ? Winner::alice : lead < 0 ? Winner::bob : Winner::draw;
      if (!strategy.traits().unit_values) move.lead = static_cast<Int>(std::clamp<Wide>(lead, kIntMin, kIntMax));
      move.is_best = lead == value;
    } catch (const OutOfSteps&) {
      // Showing that one move wins can be far easier than judging the others.
    }
    explanation.first_moves.push_back(std::move(move));
  };
  game::MoveCursor cursor;
  std::vector<game::Turn> turns = strategy.moves(first, cursor, kListed + 1, 0);
  explanation.has_more_moves = turns.size() > kListed;
  turns.resize(std::min(turns.size(), kListed));
  for (const game::Turn& turn : turns) judge(turn);
  if (std::ranges::any_of(explanation.first_moves, &FirstMove::is_best)) return;
  if (const std::optional<game::Turn> best = strategy.best_move(first)) judge(*best);
}

void add_line(game::Strategy& strategy, Explanation& explanation) {
  constexpr std::size_t kPromisedMoves = 200;
  constexpr std::size_t kPromisedWeight = 1000;
  constexpr std::size_t kEnoughWeight = 10'000;
  constexpr std::size_t kWeightOfAMove = 10;
  constexpr std::size_t kMovesWhenHuge = 3;
  game::Position position = strategy.first();
  std::set<std::pair<std::string, game::Player>> seen{{strategy.key(position), position.mover}};
  std::vector<Step>& line = explanation.line;
  for (std::size_t weight = 0, total_weight = 0;;) {
    std::optional<game::Turn> turn = strategy.best_move(position);
    explanation.complete = !turn;
    const bool is_long =
        line.size() >= (weight > kPromisedWeight ? kMovesWhenHuge : kPromisedMoves) && total_weight >= kEnoughWeight;
    if (!turn || explanation.repeats || is_long) return;
    Step& step = line.emplace_back(Step{winner_of(position.mover), turn->label, turn->points});
    explanation.complete = !turn->next;
    if (!turn->next) return;
    position = std::move(*turn->next);
    total_weight += weight = game::weight(step.position.emplace(strategy.show(position.bytes)));
    total_weight += kWeightOfAMove;
    explanation.repeats = !seen.emplace(strategy.key(position), position.mover).second;
  }
}

}  // namespace

Explanation explain(game::Strategy& strategy, Meter& meter, bool has_fallback) {
  const game::Position& first = strategy.first();
  Explanation explanation{.parameters = strategy.traits().parameters, .first_player = winner_of(first.mover)};
  if (first.bytes.size() <= kLargestShownBytes) explanation.position = strategy.show(first.bytes);
  const Word steps_before = meter.steps();
  try {
    const Allowance allowance(meter, has_fallback ? kStepsBeforeFallback : Meter::kUnlimited);
    explanation.winner = winner_of(strategy.value(first));
    explanation.answer = strategy.answer();
  } catch (const OutOfSteps&) {
    const game::Answer known = strategy.known_answer().value_or(game::Answer());
    explanation.winner = known.winner;
    explanation.answer = known.text;
    explanation.reason =
        "This input is too large to search, so the answer is that of claim() in the rules, which gives no moves. A "
        "smaller input shows best play.";
    return explanation;
  }
  explanation.reason = strategy.reason();
  if (!explanation.position) return explanation;
  constexpr Word kLeastSteps = 3'000'000;
  const Word steps_for_each = std::max(kLeastSteps, meter.steps() - steps_before);
  add_line(strategy, explanation);
  add_first_moves(strategy, meter, steps_for_each, explanation);
  return explanation;
}

}  // namespace whowins::analysis
