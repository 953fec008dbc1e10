#include <whowins/match.hpp>

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "commands/explain/board_maker.hpp"
#include "commands/explain/explain.hpp"
#include "commands/play/find_move.hpp"
#include "commands/play/history.hpp"
#include "commands/play/move_words.hpp"
#include "load/access.hpp"

namespace whowins {
namespace {

// The usual advice at a limit is to use the claim, which gives no moves.
Error with_advice_for_play(const Error& error) {
  return with_advice(error, "", "perfect play needs a position that the search can finish");
}

game::Player player_of(Winner player) {
  if (player == Winner::draw) throw Error(ErrorKind::usage, "a player is Alice or Bob");
  return player == Winner::alice ? game::kAlice : game::kBob;
}

}  // namespace

struct Match::Move::Details {
  game::Turn turn;
  /// The move is legal in this standing.
  std::shared_ptr<const commands::Standing> origin;
};

struct Match::State {
  /// The next page of a standing's moves starts here.
  struct Bookmark {
    std::shared_ptr<const commands::Standing> standing;
    UInt index = 0;
    game::MoveCursor cursor;
  };

  State(Game played, const Options& options) : game(std::move(played)), budget(options) {}

  /// Runs work that may reach a limit. It gets the whole time, and its error says how far the search came.
  template <class Work>
  auto run(const Work& work) {
    budget.restart();
    try {
      return work();
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::limit) throw;
      throw with_advice_for_play(cases->with_progress(error, case_index));
    }
  }

  [[nodiscard]] const commands::Standing& now() const { return *history->now(); }

  [[nodiscard]] Move wrap(game::Turn turn) const {
    return Move(std::make_shared<const Move::Details>(Move::Details{std::move(turn), history->now()}));
  }

  /// Throws unless the move is one of the current position.
  [[nodiscard]] const game::Turn& unwrap(const Move& move) const {
    if (move.details_->origin != history->now()) {
      throw Error(ErrorKind::usage, concat("the move ", in_quotes(move.label()), " is one of another position"));
    }
    return move.details_->turn;
  }

  Wide final_lead() {
    const Wide so_far = now().lead_so_far();
    return run([&] { return now().position ? strategy->final_lead(so_far, *now().position) : so_far + now().payoff; });
  }

  std::optional<Board> board_of(const std::optional<game::Position>& position) {
    if (!position) return std::nullopt;
    return run([&] { return boards->board_of(position->bytes, strategy->show(position->bytes)); });
  }

  Explanation explain_now(std::size_t most_moves) {
    const commands::Standing& standing = now();
    if (history->is_at_start()) return commands::explain_case(*strategy, cases->meter(), most_moves);
    if (!standing.position) {
      const Winner winner = winner_of(standing.lead_so_far() + standing.payoff);
      return {.winner = winner,
              .answer = std::string(to_string(winner)),
              .reason = "The last move has ended the game.",
              .parameters = strategy->traits().parameters,
              .complete = true};
    }

    Explanation explanation =
        commands::explain_later(*strategy, cases->meter(), *standing.position, standing.lead_so_far(), most_moves);
    if (standing.alice_points != 0 || standing.bob_points != 0) {
      const std::string score = concat("The score is ", wide_text(standing.alice_points), " for Alice and ",
                                       wide_text(standing.bob_points), " for Bob");
      explanation.reason =
          explanation.line.empty() && explanation.complete
              ? concat(to_string(explanation.first_player), " has no move. ", score, '.')
              : concat(score, " so far. What follows counts only the points still to come. ", explanation.reason);
    }
    return explanation;
  }

  [[nodiscard]] std::optional<game::Turn> best_turn() const {
    if (!now().position) return std::nullopt;
    return strategy->best_move(*now().position);
  }

  /// Runs `find`, which takes a `MoveFinder` and a best move, unless there is no move at all.
  template <class Find>
  Lookup look_up(const Find& find) {
    return run([&]() -> Lookup {
      const std::optional<game::Turn> best = best_turn();
      if (!best) return {};

      commands::MoveFinder finder(*strategy, cases->meter(), *now().position);
      try {
        std::optional<game::Turn> turn = find(finder, *best);
        if (!turn) return {};
        return {wrap(std::move(*turn))};
      } catch (const OutOfSteps&) {
        return {.gave_up = true};
      }
    });
  }

  // Each of these refers to those above it.
  Game game;
  Budget budget;
  std::unique_ptr<game::CaseList> cases;
  std::unique_ptr<game::Strategy> strategy;
  std::optional<commands::MatchHistory> history;
  std::optional<commands::BoardMaker> boards;

  std::size_t case_index = 0;
  Bookmark bookmark;
};

Match::Move::Move(std::shared_ptr<const Details> details) : details_(std::move(details)) {}

const std::string& Match::Move::label() const { return details_->turn.label; }
std::vector<Int> Match::Move::numbers() const { return commands::MoveWords(label()).numbers(); }
std::optional<Int> Match::Move::sole_number() const { return commands::MoveWords(label()).sole_number(); }
Int Match::Move::points() const { return details_->turn.points; }
bool Match::Move::ends_game() const { return !details_->turn.next; }

Match::Match(std::unique_ptr<State> state) : state_(std::move(state)) {}
Match::Match(Match&& other) noexcept = default;
Match& Match::operator=(Match&& other) noexcept = default;
Match::~Match() = default;

UInt Match::case_count() const { return state_->cases->size(); }
const std::vector<std::string>& Match::parameters() const { return state_->strategy->traits().parameters; }
bool Match::has_scores() const { return state_->strategy->traits().scores; }
bool Match::is_stalling() const { return state_->history->is_stalling(); }

std::optional<Value> Match::position() {
  const std::optional<game::Position>& position = state_->now().position;
  if (!position) return std::nullopt;
  return state_->run([&] { return state_->strategy->show(position->bytes); });
}

std::optional<Board> Match::board() { return state_->board_of(state_->now().position); }

std::optional<Winner> Match::player() const {
  const std::optional<game::Position>& position = state_->now().position;
  if (!position) return std::nullopt;
  return winner_of(position->mover);
}

Match::Score Match::score(Winner player) const {
  const Wide points = player_of(player) == game::kAlice ? state_->now().alice_points : state_->now().bob_points;
  return {nearest_int(points), wide_text(points)};
}

bool Match::is_over() { return !moves(0, 0).has_more; }

Winner Match::winner() { return winner_of(state_->final_lead()); }
Int Match::lead() { return nearest_int(state_->final_lead()); }

Explanation Match::explain(std::size_t most_moves) {
  Explanation explanation = state_->run([&] { return state_->explain_now(std::min(most_moves, SIZE_MAX - 1)); });
  explanation.case_number = state_->case_index + 1;
  explanation.case_count = case_count();
  return explanation;
}

Match::Page Match::moves(UInt first, std::size_t count) {
  State& state = *state_;
  if (!state.now().position) return {};
  const game::Position& position = *state.now().position;

  const bool can_resume = state.bookmark.standing == state.history->now() && state.bookmark.index <= first;
  game::MoveCursor cursor = can_resume ? state.bookmark.cursor : game::MoveCursor();
  UInt skipped = can_resume ? first - state.bookmark.index : first;

  return state.run([&] {
    Page page;
    if (count > 0 && !cursor.done) {
      for (game::Turn& turn : state.strategy->moves(position, cursor, count, std::exchange(skipped, 0))) {
        page.moves.push_back(state.wrap(std::move(turn)));
      }
      state.bookmark = {state.history->now(), first + page.moves.size(), cursor};
    }

    // A cursor that is not done may still have only illegal moves before it.
    page.has_more = !cursor.done && !state.strategy->moves(position, cursor, 1, skipped).empty();
    return page;
  });
}

std::optional<Match::Move> Match::best_move() {
  return state_->run([&]() -> std::optional<Move> {
    std::optional<game::Turn> best = state_->best_turn();
    if (!best) return std::nullopt;
    return state_->wrap(std::move(*best));
  });
}

Match::Lookup Match::move_at(UInt index) {
  return state_->look_up([&](commands::MoveFinder& finder, const game::Turn& /*best*/) { return finder.at(index); });
}

Match::Lookup Match::move_with_label(std::string_view label) {
  return state_->look_up(
      [&](commands::MoveFinder& finder, const game::Turn& best) { return finder.with_label(label, best); });
}

Match::Lookup Match::move_with_values(std::span<const Int> values) {
  return state_->look_up(
      [&](commands::MoveFinder& finder, const game::Turn& best) { return finder.with_values(values, best); });
}

std::optional<Value> Match::position_after(const Move& move) {
  const game::Turn& turn = state_->unwrap(move);
  if (!turn.next) return std::nullopt;
  return state_->run([&] { return state_->strategy->show(turn.next->bytes); });
}

std::optional<Board> Match::board_after(const Move& move) { return state_->board_of(state_->unwrap(move).next); }

Winner Match::winner_after(const Move& move) {
  const game::Turn& turn = state_->unwrap(move);
  const commands::Standing& now = state_->now();
  return winner_of(
      state_->run([&] { return state_->strategy->final_lead_after(now.lead_so_far(), now.position->mover, turn); }));
}

void Match::make(const Move& move) {
  const game::Turn& turn = state_->unwrap(move);
  state_->run([&] { state_->history->make(turn); });
}

bool Match::undo() { return state_->history->undo(std::nullopt); }
bool Match::undo(Winner player) { return state_->history->undo(player_of(player)); }

std::optional<Match> play(const Game& game, Input input, const Options& options, UInt case_number) {
  auto state = std::make_unique<Match::State>(game, options);
  try {
    const game::Solver& solver = detail::Access::of(game).solver(options.method);
    state->cases = solver.read_cases(detail::Access::take(input), options.cases, state->budget);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::limit) throw;
    throw with_advice_for_play(error);
  }
  if (case_number == 0 || case_number > state->cases->size()) return std::nullopt;

  state->case_index = static_cast<std::size_t>(case_number - 1);
  state->run([&] {
    state->strategy = state->cases->strategy(state->case_index);
    if (!state->strategy->has_position()) throw Error(ErrorKind::limit, "the first position is too large to build");
    state->history.emplace(*state->strategy);
    state->boards.emplace(*state->strategy, state->cases->meter());
  });
  return Match(std::move(state));
}

}  // namespace whowins
