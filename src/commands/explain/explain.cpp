#include "commands/explain/explain.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "commands/explain/board_maker.hpp"
#include "game/value.hpp"

namespace whowins::commands {
namespace {

// A position of about a million values is too large to show, and each step of a line would copy it.
constexpr std::size_t kLargestShownBytes = std::size_t{8} << 20;
// A search of about a second is the longest that anyone should wait for moves when a claim has the answer at once.
constexpr UInt kStepsBeforeFallback = 60'000'000;
// A first move gets as many steps as the whole case took, but at least these, which nobody notices.
constexpr UInt kLeastStepsForAFirstMove = 3'000'000;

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

// Fills in the explanation of one position.
class Explainer {
 public:
  Explainer(game::Strategy& strategy, Meter& meter, const game::Position& position, Wide lead_so_far)
      : strategy_(strategy),
        meter_(meter),
        boards_(strategy, meter),
        position_(position),
        lead_so_far_(lead_so_far),
        explanation_{.parameters = strategy.traits().parameters, .first_player = winner_of(position.mover)} {
    if (strategy.has_position() && position.bytes.size() <= kLargestShownBytes) {
      explanation_.position = strategy.show(position.bytes);
      explanation_.board = boards_.board_of(position.bytes, *explanation_.position);
    }
    steps_before_ = meter.steps();
  }

  /// `answer` is that of a strategy which has solved the position.
  Explanation with_best_play(const game::Answer& answer, std::size_t most_moves) {
    explanation_.reason = strategy_.reason(position_);
    if (explanation_.position) {
      steps_for_a_move_ = std::max(kLeastStepsForAFirstMove, meter_.steps() - steps_before_);
      add_line();
      add_first_moves(most_moves);
    }
    return finished(answer);
  }

  Explanation with_answer_of_claim(const game::Answer& answer) {
    explanation_.reason =
        "The search did not finish, so the answer is that of claim() in the rules, which gives no moves. A "
        "smaller input shows best play.";
    return finished(answer);
  }

 private:
  /// Two moves are equal if they agree in their points, their payoff, the next mover and the next position's key.
  using Effect = std::tuple<Int, Int, game::Player, std::string>;

  Explanation finished(const game::Answer& answer) {
    explanation_.winner = answer.winner;
    explanation_.answer = answer.text;
    return std::move(explanation_);
  }

  void add_line() {
    game::Position position = position_;
    std::set<std::pair<std::string, game::Player>> seen{{strategy_.key(position), position.mover}};
    LineLength length;

    while (std::optional<game::Turn> turn = strategy_.best_move(position)) {
      if (explanation_.repeats || length.is_enough()) return;

      Step& step = explanation_.line.emplace_back(Step{winner_of(position.mover), turn->label, turn->points});
      if (!turn->next) break;

      position = std::move(*turn->next);
      step.position = strategy_.show(position.bytes);
      if (explanation_.board) step.board = boards_.board_of(position.bytes, *step.position);
      length.add_step(*step.position);
      explanation_.repeats = !seen.emplace(strategy_.key(position), position.mover).second;
    }
    explanation_.complete = true;
  }

  void add_first_moves(std::size_t most) {
    const Wide best_lead = strategy_.final_lead(lead_so_far_, position_);
    const std::optional<game::Turn> best = strategy_.best_move(position_);

    game::MoveCursor cursor;
    std::vector<game::Turn> turns = strategy_.moves(position_, cursor, most + 1, 0);
    explanation_.has_more_moves = turns.size() > most;
    turns.resize(std::min(turns.size(), most));

    // Showing that one move wins can be far easier than judging the others, which then stay unknown.
    std::vector<FirstMove>& moves = explanation_.first_moves;
    for (const game::Turn& turn : turns) {
      const auto lead_after = [&] { return strategy_.final_lead_after(lead_so_far_, position_.mover, turn); };
      const bool is_the_best = best && turn.label == best->label && effect_of(turn) == effect_of(*best);
      add_first_move(turn, is_the_best ? best_lead : unless_limited(meter_, steps_for_a_move_, lead_after), best_lead);
    }
    if (best && std::ranges::none_of(moves, &FirstMove::is_best)) add_first_move(*best, best_lead, best_lead);

    // Where only the winner counts, a lead would say nothing more.
    const auto has_margin = [](const FirstMove& move) { return magnitude(move.lead.value_or(0)) > 1; };
    if (!strategy_.traits().scores && std::ranges::none_of(moves, has_margin)) {
      for (FirstMove& move : moves) move.lead.reset();
    }
  }

  // `lead` is Alice's after the move, if it is known.
  void add_first_move(const game::Turn& turn, std::optional<Wide> lead, Wide best_lead) {
    FirstMove& move = explanation_.first_moves.emplace_back(FirstMove{.move = turn.label});
    move.keeps_turn = turn.next && turn.next->mover == position_.mover;
    if (!lead) return;

    move.winner = winner_of(*lead);
    move.lead = nearest_int(*lead);
    move.is_best = *lead == best_lead;

    if (std::optional<Effect> effect = effect_of(turn)) {
      const auto [first, is_new] = first_with_effect_.emplace(std::move(*effect), explanation_.first_moves.size() - 1);
      if (!is_new) move.same_as = first->second;
    }
    if (turn.next && !move.keeps_turn) {
      const auto reply = [&] { return strategy_.best_move(*turn.next).value_or(game::Turn()).label; };
      move.reply = unless_limited(meter_, steps_for_a_move_, reply).value_or("");
    }
  }

  // A key may run the rules' canonical(), and so reach a limit.
  std::optional<Effect> effect_of(const game::Turn& turn) {
    if (!turn.next) return Effect(turn.points, turn.payoff, game::kNobody, "");
    return unless_limited(meter_, Meter::kUnlimited,
                          [&] { return Effect(turn.points, 0, turn.next->mover, strategy_.key(*turn.next)); });
  }

  game::Strategy& strategy_;
  Meter& meter_;
  BoardMaker boards_;
  const game::Position& position_;
  Wide lead_so_far_;
  Explanation explanation_;
  UInt steps_before_ = 0;
  UInt steps_for_a_move_ = 0;
  std::map<Effect, std::size_t> first_with_effect_;
};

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

Explanation explain_case(game::Strategy& strategy, Meter& meter, std::size_t most_moves) {
  Explainer explainer(strategy, meter, strategy.first(), 0);
  const std::optional<game::Answer> solved = answer_in_reach(strategy, meter);
  return solved ? explainer.with_best_play(*solved, most_moves)
                : explainer.with_answer_of_claim(strategy.known_answer().value());
}

Explanation explain_later(game::Strategy& strategy, Meter& meter, const game::Position& position, Wide lead,
                          std::size_t most_moves) {
  Explainer explainer(strategy, meter, position, lead);
  const Winner winner = winner_of(strategy.final_lead(lead, position));
  return explainer.with_best_play({winner, std::string(to_string(winner))}, most_moves);
}

}  // namespace whowins::commands
