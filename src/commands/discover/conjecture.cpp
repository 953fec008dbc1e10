#include "commands/discover/conjecture.hpp"

#include <algorithm>
#include <set>

#include "inputs/random_chooser.hpp"

namespace whowins::commands::discover {
namespace {

// A formula takes linear time, so this is ample for any input of a few thousand values.
constexpr UInt kStepsOnASmallInput = 1'000'000;
// Each half of the test of consistency takes about 0.15 s, which is enough for thousands of inputs.
constexpr UInt kStepsForConsistency = 15'000'000;

}  // namespace

// Returns nothing if the formula fails or takes more steps than these.
std::optional<game::Answer> Conjecture::claim(const game::Case& entered, UInt steps) {
  try {
    rules_->enter(entered);
    return within_steps(testbed_.meter(), steps, [&] { return rules_->claim(entered, {}, game::Ways::first); });
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    return std::nullopt;
  }
}

bool Conjecture::holds_on(const oracle::Sample& sample) {
  const std::optional<game::Answer> claimed = claim(sample.input.entered, kStepsOnASmallInput);
  return claimed && sample.right.accepts(claimed->text);
}

bool Conjecture::is_safe_at_the_limits(UInt seed) {
  // Short inputs with large numbers show most overflows, and cost next to nothing. A few long ones show the rest.
  constexpr int kShortInputs = 1500;
  constexpr UInt kShortLength = 30;
  constexpr int kFullInputs = 6;

  Rng rng(seed);
  const auto magnitude_for = [&](int k) { return k % 2 == 0 ? kAnyMagnitude : rng.log_up_to(kIntMax); };
  const auto fails_on = [&](const std::optional<inputs::MadeInput>& input) {
    return input && !claim(input->entered, oracle::kStepsForAClaim);
  };

  for (int k = 0; k < kShortInputs; ++k) {
    inputs::RandomChooser chooser(rng, {1 + rng.log_up_to(kShortLength), magnitude_for(k)});
    if (fails_on(testbed_.maker().make(chooser))) return false;
  }
  for (int k = 0; k < kFullInputs; ++k) {
    inputs::RandomChooser chooser(rng, {kIntMax, magnitude_for(k)}, inputs::Sizes::largest);
    if (fails_on(testbed_.maker().make_large(chooser))) return false;
  }
  return true;
}

// What the formula says of another position of the same case.
std::optional<bool> Conjecture::claims_a_win(game::Case entered, game::Bytes position) {
  entered.first.bytes = position;
  const std::optional<game::Answer> claimed = claim(entered, kStepsOnASmallInput);
  if (!claimed) return std::nullopt;
  return claimed->winner == Winner::alice;
}

Conjecture::Consistency Conjecture::consistency_at(const game::Case& entered) {
  // Each move costs a run of the formula. A position with more is judged only if a winning one comes among these.
  constexpr std::size_t kMostMoves = 2000;

  const std::optional<bool> is_won = claims_a_win(entered, entered.first.bytes);
  if (!is_won) return Consistency::unknown;

  game::MoveList list(testbed_.meter().memory());
  game::MoveCursor cursor;
  try {
    const Allowance allowance(testbed_.meter(), kStepsOnASmallInput);
    rules_->expand({entered.first.bytes, game::kAlice}, cursor, kMostMoves, list);
  } catch (const OutOfSteps&) {
    return Consistency::unknown;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    return Consistency::unknown;
  }
  if (list.moves.empty()) return Consistency::unknown;

  for (const game::Move& move : list.moves) {
    const std::optional<bool> opponent_wins =
        move.next == game::kNobody ? std::optional(move.payoff < 0) : claims_a_win(entered, list.position(move).bytes);
    if (!opponent_wins) return Consistency::unknown;
    if (!*opponent_wins) return *is_won ? Consistency::holds : Consistency::broken;
  }
  if (!cursor.done) return Consistency::unknown;
  return *is_won ? Consistency::broken : Consistency::holds;
}

// A formula may be right on every input and still wrong on positions that no input has, such as an empty list. The
// smallest inputs lead to those, so they are every other one that is tried.
bool Conjecture::seems_to_hold_everywhere(std::span<const oracle::Sample> solved, Rng& rng) {
  constexpr std::size_t kMostTries = 4000;

  const UInt end = testbed_.steps() + kStepsForConsistency;
  for (std::size_t k = 0; k < kMostTries && testbed_.steps() < end; ++k) {
    const oracle::Sample& sample = k % 2 == 0 ? solved[k / 2 % solved.size()] : rng.among(solved);
    if (consistency_at(sample.input.entered) == Consistency::broken) return false;
  }
  return true;
}

std::optional<UInt> Conjecture::count_consistent(std::span<const oracle::Sample> solved, UInt seed) {
  // At this scale the moves of a position can usually be listed in full. One input in four has numbers of any size.
  constexpr inputs::Scale kScale{.length = 40, .magnitude = 2000};

  const game::Traits& traits = rules_->traits();
  const auto is_draw = [](const oracle::Sample& sample) { return sample.right.winner == Winner::draw; };
  if (!traits.symmetric || !traits.unit_values || traits.has_answer || std::ranges::any_of(solved, is_draw)) return 0;
  Rng rng(seed);
  if (!seems_to_hold_everywhere(solved, rng)) return 0;

  std::set<std::string> consistent;
  const UInt end = testbed_.steps() + kStepsForConsistency;
  while (testbed_.steps() < end && !testbed_.is_late()) {
    const UInt length = 1 + rng.log_up_to(kScale.length);
    const UInt magnitude = 1 + rng.log_up_to(rng.one_in(4) ? UInt{kIntMax} : kScale.magnitude);
    inputs::RandomChooser chooser(rng, {length, magnitude});
    const std::optional<inputs::MadeInput> input = testbed_.maker().make(chooser);
    if (!input) continue;

    const Consistency consistency = consistency_at(input->entered);
    if (consistency == Consistency::broken) return std::nullopt;
    if (consistency == Consistency::holds) consistent.insert(input->text);
  }
  return consistent.size();
}

}  // namespace whowins::commands::discover
