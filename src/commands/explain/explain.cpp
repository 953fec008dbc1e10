#include "commands/explain/explain.hpp"

#include <algorithm>
#include <set>

namespace whowins::analysis {
namespace {

constexpr std::size_t kLargestShownBytes = std::size_t{8} << 20;
constexpr UInt kStepsBeforeFallback = 60'000'000;

// What `work` returns, or nothing if it runs out of steps, time or memory.
template <class Work>
auto within_limits(Meter& meter, UInt steps, const Work& work) -> std::optional<decltype(work())> {
  try {
    return within_steps(meter, steps, work);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::limit) throw;
    return std::nullopt;
  }
}

void add_first_moves(game::Strategy& strategy, Meter& meter, UInt steps_for_each, Explanation& explanation) {
  constexpr std::size_t kListed = 20;
  const game::Position& first = strategy.first();
  const Int value = strategy.value(first);
  const std::optional<game::Turn> best = strategy.best_move(first);
  std::vector<FirstMove>& moves = explanation.first_moves;
  const auto add = [&](const game::Turn& turn, std::optional<Wide> lead) {
    FirstMove& move = moves.emplace_back(FirstMove{turn.label});
    if (!lead) return;
    move.lead = static_cast<Int>(std::clamp<Wide>(*lead, kIntMin, kIntMax));
    move.winner = winner_of(*move.lead);
    move.is_best = lead == value;
  };
  game::MoveCursor cursor;
  std::vector<game::Turn> turns = strategy.moves(first, cursor, kListed + 1, 0);
  explanation.has_more_moves = turns.size() > kListed;
  turns.resize(std::min(turns.size(), kListed));
  // Showing that one move wins can be far easier than judging the others, which then stay unknown.
  for (const game::Turn& turn : turns)
    add(turn, within_limits(meter, steps_for_each, [&] { return strategy.value_after(first.mover, turn); }));
  if (best && std::ranges::none_of(moves, &FirstMove::is_best)) {
    std::erase_if(moves, [&](const FirstMove& move) { return !move.winner && move.move == best->label; });
    add(*best, value);
  }
  const auto has_margin = [](const FirstMove& move) { return magnitude(move.lead.value_or(0)) > 1; };
  if (strategy.traits().scores || std::ranges::any_of(moves, has_margin)) return;
  for (FirstMove& move : moves) move.lead.reset();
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
  const UInt steps_before = meter.steps();
  const auto solve = [&] {
    return game::Answer{.winner = winner_of(strategy.value(first)), .text = strategy.answer()};
  };
  const std::optional<game::Answer> solved = has_fallback ? within_limits(meter, kStepsBeforeFallback, solve) : solve();
  if (!solved) {
    const game::Answer known = strategy.known_answer().value_or(game::Answer());
    explanation.winner = known.winner;
    explanation.answer = known.text;
    explanation.reason =
        "The search did not finish, so the answer is that of claim() in the rules, which gives no moves. A "
        "smaller input shows best play.";
    return explanation;
  }
  explanation.winner = solved->winner;
  explanation.answer = solved->text;
  explanation.reason = strategy.reason();
  if (!explanation.position) return explanation;
  constexpr UInt kLeastSteps = 3'000'000;
  const UInt steps_for_each = std::max(kLeastSteps, meter.steps() - steps_before);
  add_line(strategy, explanation);
  add_first_moves(strategy, meter, steps_for_each, explanation);
  return explanation;
}

}  // namespace whowins::analysis
