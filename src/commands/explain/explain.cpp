#include "commands/explain/explain.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "game/value.hpp"

namespace whowins::commands {
namespace {

// A position of about a million values is too large to show, and each step of a line would copy it.
constexpr std::size_t kLargestShownBytes = std::size_t{8} << 20;
// A search of about a second is the longest that anyone should wait for moves when a claim has the answer at once.
constexpr UInt kStepsBeforeFallback = 60'000'000;
// A first move gets as many steps as the whole case took, but at least these, which nobody notices.
constexpr UInt kLeastStepsForAFirstMove = 3'000'000;

// Returns what `work` returns, or nothing if it runs out of steps, time or memory.
template <class Work>
auto unless_limited(Meter& meter, UInt steps, const Work& work) -> std::optional<decltype(work())> {
  try {
    return within_steps(meter, steps, work);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::limit) throw;
    return std::nullopt;
  }
}

// `lead` is Alice's after the move, if it is known, and `best_lead` is the value of the position.
FirstMove first_move_of(const game::Turn& turn, std::optional<Wide> lead, Int best_lead) {
  if (!lead) return {.move = turn.label};
  return {.move = turn.label, .winner = winner_of(*lead), .lead = nearest_int(*lead), .is_best = *lead == best_lead};
}

void add_first_moves(game::Strategy& strategy, Meter& meter, UInt steps_for_each, Explanation& explanation) {
  // So many moves fill a few lines.
  constexpr std::size_t kListed = 20;

  const game::Position& first = strategy.first();
  const Int value = strategy.value(first);
  const std::optional<game::Turn> best = strategy.best_move(first);

  game::MoveCursor cursor;
  std::vector<game::Turn> turns = strategy.moves(first, cursor, kListed + 1, 0);
  explanation.has_more_moves = turns.size() > kListed;
  turns.resize(std::min(turns.size(), kListed));

  // Showing that one move wins can be far easier than judging the others, which then stay unknown.
  std::vector<FirstMove>& moves = explanation.first_moves;
  for (const game::Turn& turn : turns) {
    const std::optional<Wide> lead =
        unless_limited(meter, steps_for_each, [&] { return strategy.final_lead_after(0, first.mover, turn); });
    moves.push_back(first_move_of(turn, lead, value));
  }
  if (best && std::ranges::none_of(moves, &FirstMove::is_best)) {
    std::erase_if(moves, [&](const FirstMove& move) { return !move.winner && move.move == best->label; });
    moves.push_back(first_move_of(*best, value, value));
  }

  // Where only the winner counts, a lead would say nothing more.
  const auto has_margin = [](const FirstMove& move) { return magnitude(move.lead.value_or(0)) > 1; };
  if (!strategy.traits().scores && std::ranges::none_of(moves, has_margin)) {
    for (FirstMove& move : moves) move.lead.reset();
  }
}

// Decides where a line of best play stops short of the end. A position's weight counts its numbers and characters.
class LineLength {
 public:
  void add_step(const Value& position) {
    // A step's label and the rest of it take about as much room as so many values.
    constexpr std::size_t kWeightOfAStep = 10;

    ++steps_;
    last_weight_ = game::weight(position);
    total_weight_ += last_weight_ + kWeightOfAStep;
  }

  [[nodiscard]] bool is_enough() const {
    // docs/explaining.md promises so many moves in positions up to this weight. Heavier ones show just the idea.
    constexpr std::size_t kPromisedMoves = 200;
    constexpr std::size_t kPromisedWeight = 1000;
    constexpr std::size_t kMovesWhenHeavy = 3;
    // A line that is lighter than this in all costs next to nothing, so it goes on.
    constexpr std::size_t kEnoughWeight = 10'000;

    const std::size_t least_steps = last_weight_ > kPromisedWeight ? kMovesWhenHeavy : kPromisedMoves;
    return steps_ >= least_steps && total_weight_ >= kEnoughWeight;
  }

 private:
  std::size_t steps_ = 0;
  std::size_t last_weight_ = 0;
  std::size_t total_weight_ = 0;
};

void add_line(game::Strategy& strategy, Explanation& explanation) {
  game::Position position = strategy.first();
  std::set<std::pair<std::string, game::Player>> seen{{strategy.key(position), position.mover}};
  LineLength length;

  while (std::optional<game::Turn> turn = strategy.best_move(position)) {
    if (explanation.repeats || length.is_enough()) return;

    Step& step = explanation.line.emplace_back(Step{winner_of(position.mover), turn->label, turn->points});
    if (!turn->next) break;

    position = std::move(*turn->next);
    step.position = strategy.show(position.bytes);
    length.add_step(*step.position);
    explanation.repeats = !seen.emplace(strategy.key(position), position.mover).second;
  }
  explanation.complete = true;
}

// Returns nothing if the strategy should fall back on its known answer.
std::optional<game::Answer> answer_in_reach(game::Strategy& strategy, Meter& meter) {
  const auto answer = [&] {
    return game::Answer{.winner = winner_of(strategy.value(strategy.first())), .text = strategy.answer()};
  };
  if (!strategy.has_known_answer()) return answer();
  if (!strategy.has_position()) return std::nullopt;
  return unless_limited(meter, kStepsBeforeFallback, answer);
}

}  // namespace

Explanation explain_case(game::Strategy& strategy, Meter& meter) {
  const game::Position& first = strategy.first();
  Explanation explanation{.parameters = strategy.traits().parameters, .first_player = winner_of(first.mover)};
  if (strategy.has_position() && first.bytes.size() <= kLargestShownBytes)
    explanation.position = strategy.show(first.bytes);

  const UInt steps_before = meter.steps();
  const std::optional<game::Answer> solved = answer_in_reach(strategy, meter);
  const game::Answer answer = solved ? *solved : strategy.known_answer().value();
  explanation.winner = answer.winner;
  explanation.answer = answer.text;
  if (!solved) {
    explanation.reason =
        "The search did not finish, so the answer is that of claim() in the rules, which gives no moves. A "
        "smaller input shows best play.";
    return explanation;
  }

  explanation.reason = strategy.reason();
  if (!explanation.position) return explanation;

  const UInt steps_for_each = std::max(kLeastStepsForAFirstMove, meter.steps() - steps_before);
  add_line(strategy, explanation);
  add_first_moves(strategy, meter, steps_for_each, explanation);
  return explanation;
}

}  // namespace whowins::commands
