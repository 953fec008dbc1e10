#include "oracle/refuter.hpp"

#include <algorithm>
#include <utility>

#include "oracle/attempt.hpp"

namespace whowins::oracle {

// Any step may find that the time or the memory has run out.
std::optional<Flaw> Refuter::test(const Sample& sample, std::size_t most_moves) {
  try {
    return refute(sample, most_moves);
  } catch (const OutOfSteps&) {
    return std::nullopt;
  } catch (const OutOfMemory&) {
    return std::nullopt;
  }
}

std::optional<Flaw> Refuter::refute(const Sample& sample, std::size_t most_moves) {
  const inputs::MadeInput& input = sample.input;
  if (!input.entered.has_position) return std::nullopt;
  const auto learn = [&] {
    finder_.start_from(input);
    return true;
  };
  if (!attempt(meter_, steps_for_a_pass(input), learn)) return std::nullopt;
  // Endless play makes all points void, so the value of a position need not follow from those of its moves.
  if (rules_.traits().scores && rules_.endless_payoff()) return std::nullopt;

  input_ = &input;
  has_compared_ = false;
  const ValueRange range = ClaimedValue(rules_, meter_, input, sample.right).range();
  const Wide most = rules_.traits().unit_values ? 1 : ValueRange::kUnbounded;
  for (const game::Player player : {game::kAlice, game::kBob}) {
    const Goal goal{player, 1 - range.least_for(-player)};
    line_.clear();
    witnesses_.clear();
    end_ = meter_.steps() + kStepsForAMove * most_moves + 2 * steps_for_a_pass(input);
    if (goal.worth > most || !reaches_by_moves(input.entered.first, goal, most_moves)) continue;

    Flaw flaw{.first = {input, sample.right}, .moves_tried = most_moves};
    if (!is_sure_of(flaw.first, range)) return std::nullopt;
    for (Witness& witness : witnesses_) {
      if (!is_sure_of(witness.claimed, witness.range)) return std::nullopt;
      flaw.later.push_back(std::move(witness.claimed));
    }
    return flaw;
  }

  if (has_compared_) {
    consistent_ = {consistent_.count + 1, std::max(consistent_.length.value_or(0), input.length),
                   std::max(consistent_.magnitude.value_or(0), input.magnitude)};
  }
  return std::nullopt;
}

bool Refuter::is_sure_of(const Claimed& claimed, ValueRange range) {
  return ClaimedValue(rules_, meter_, claimed.input, claimed.answer).is_sure_of(range);
}

// NOLINTBEGIN(*-no-recursion): `positions_left_` bounds the depth

// A position that is no input, as when the other player is to move, is judged by the inputs a few moves further on.
bool Refuter::reaches(game::PositionView position, Goal goal) {
  if (meter_.steps() >= end_) return false;
  if (const std::optional<bool> is_claimed = reaches_by_claim(position, goal)) return *is_claimed;
  return positions_left_-- > 0 && reaches_by_moves(position, goal, kFewMoves);
}

// Returns nothing if no input is known to start at the position.
std::optional<bool> Refuter::reaches_by_claim(game::PositionView position, Goal goal) {
  if (!rules_.traits().symmetric && position.mover != input_->entered.first.mover) return std::nullopt;
  std::optional<inputs::MadeInput> input = finder_.find(position.bytes);
  if (!input) return std::nullopt;

  // In a game that treats both alike, the input may have the players in each other's places.
  const bool is_mirrored = input->entered.first.mover != position.mover;
  if (is_mirrored && !rules_.traits().symmetric) return std::nullopt;
  std::optional<Sample> sample = claim_(std::move(*input), std::max(end_, meter_.steps()) - meter_.steps());
  rules_.enter(input_->entered);
  if (!sample) return false;

  const ValueRange range = ClaimedValue(rules_, meter_, sample->input, sample->right).range();
  has_compared_ |= range.lo > -ValueRange::kUnbounded || range.hi < ValueRange::kUnbounded;
  if (range.least_for(is_mirrored ? -goal.player : goal.player) < goal.worth) return false;

  witnesses_.push_back({{std::move(sample->input), std::move(sample->right), line_}, range});
  return true;
}

// The goal's player needs one move that reaches it. Against the other player, every move must.
bool Refuter::reaches_by_moves(game::PositionView position, Goal goal, std::size_t most_moves) {
  game::MoveList list(meter_.memory());
  game::MoveCursor cursor;
  const bool has_all = list_moves(position, cursor, most_moves, list);
  const std::size_t count = list.moves.size();

  if (has_all && count == 0) {
    const std::optional<Int> payoff =
        attempt(meter_, steps_for_a_pass(*input_), [&] { return rules_.payoff(position); });
    return payoff && Wide{goal.player} * *payoff >= goal.worth;
  }

  if (position.mover == goal.player) {
    for (std::size_t k = 0; k < count; ++k) {
      if (reaches_after(list, k, position.mover, goal)) return true;
    }
    return !has_all && line_.empty() && reaches_by_a_far_move(position, goal, cursor.path.size());
  }

  const std::size_t witnesses_before = witnesses_.size();
  std::size_t proved = 0;
  while (has_all && proved < count && reaches_after(list, proved, position.mover, goal)) ++proved;
  if (has_all && proved == count) return true;
  witnesses_.resize(witnesses_before);
  return false;
}

bool Refuter::reaches_after(const game::MoveList& list, std::size_t index, game::Player mover, Goal goal) {
  // This follows a forced line round a few heaps, or each reply to one move.
  constexpr int kMostPositions = 12;

  const game::Move& move = list.moves[index];
  goal.worth -= Wide{move.points} * mover * goal.player;
  if (move.next == game::kNobody) return Wide{goal.player} * move.payoff >= goal.worth;

  if (line_.empty()) positions_left_ = kMostPositions;
  line_.push_back(list.labels[index]);
  const bool is_reached = reaches(list.position(move), goal);
  line_.pop_back();
  return is_reached;
}

// Where there are too many moves to list, it jumps to those that leave or take a telling number.
bool Refuter::reaches_by_a_far_move(game::PositionView position, Goal goal, std::size_t choices) {
  constexpr int kJumps = 24;
  constexpr std::size_t kMovesAfterAJump = 4;

  end_ = meter_.steps() + 8 * steps_for_a_pass(*input_);
  for (int jump = 0; jump < kJumps && meter_.steps() < end_; ++jump) {
    // The earlier choices usually pick a heap or a direction. The options of the last may count from 0 or from 1.
    game::MoveCursor cursor;
    for (std::size_t k = 1; k < choices; ++k) cursor.path.push_back(rng_.up_to(std::max<UInt>(input_->length, 3) - 1));
    cursor.path.push_back(std::max<UInt>(draw_option(), 2) - 2);

    game::MoveList list(meter_.memory());
    list_moves(position, cursor, kMovesAfterAJump, list);
    for (std::size_t k = 0; k < list.moves.size(); ++k) {
      if (reaches_after(list, k, position.mover, goal)) return true;
    }
  }
  return false;
}

// NOLINTEND(*-no-recursion)

// Draws a number of the input or a mark, or the difference of two of those.
UInt Refuter::draw_option() {
  const auto draw_one = [&]() -> Wide {
    const inputs::Tape& tape = input_->tape;
    if (tape.empty() || rng_.one_in(3)) return marks_.draw({0, nearest_int(input_->magnitude)}, rng_);
    return rng_.among(rng_.among(tape).values);
  };
  const Wide first = draw_one();
  return magnitude(nearest_int(first - (rng_.one_in(2) ? draw_one() : 0)));
}

// Returns whether those are all the moves. Listing may be cut short, as where most options are rejected.
bool Refuter::list_moves(game::PositionView position, game::MoveCursor& cursor, std::size_t most,
                         game::MoveList& list) {
  constexpr UInt kStepsToListAMove = 100;
  constexpr UInt kStepsForALabel = 30;

  list.with_labels = true;
  std::size_t whole = 0;
  const auto wants_more = [&] {
    meter_.charge(kStepsForALabel);
    return ++whole < most;
  };
  const std::optional<bool> is_done = attempt(meter_, steps_for_a_pass(*input_) + kStepsToListAMove * most, [&] {
    rules_.list_moves(position, cursor, list, wants_more);
    return cursor.done;
  });
  list.moves.truncate(whole);
  return is_done.value_or(false);
}

}  // namespace whowins::oracle
