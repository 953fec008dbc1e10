#include "commands/discover/conjecture.hpp"

#include <set>

namespace whowins::discover {
namespace {

constexpr UInt kStepsOnASmallInput = 1'000'000;

}  // namespace

Conjecture::Conjecture(const game::RulesMaker& make_rules, analysis::Oracle& judge)
    : judge_(judge), meter_(judge.worker().meter), rules_(make_rules(meter_)) {}

std::optional<game::Answer> Conjecture::claim(const game::Case& entered, UInt steps) {
  try {
    rules_->enter(entered);
    return within_steps(meter_, steps, [&] { return rules_->claim(entered, {}); });
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    return std::nullopt;
  }
}

bool Conjecture::holds_on(const analysis::Sample& sample) {
  const std::optional<game::Answer> claimed = claim(sample.input.entered, kStepsOnASmallInput);
  return claimed && claimed->text == sample.right.text;
}

bool Conjecture::is_safe_at_the_limits(UInt seed) {
  constexpr int kShortInputs = 1500;
  constexpr int kFullInputs = 6;
  Rng rng(seed);
  for (int k = 0; k < kShortInputs + kFullInputs; ++k) {
    const bool is_full = k >= kShortInputs;
    analysis::RandomChooser chooser(
        rng, {is_full ? kIntMax : 1 + rng.log_up_to(30), k % 2 == 0 ? kAnyMagnitude : rng.log_up_to(kIntMax)}, is_full);
    const std::optional<analysis::MadeInput> input = is_full ? judge_.make(chooser) : judge_.maker().make(chooser);
    if (input && !claim(input->entered, analysis::kStepsForAClaim)) return false;
  }
  return true;
}

// Nothing if it has too many moves to tell.
std::optional<bool> Conjecture::is_consistent(const game::Case& entered) {
  constexpr std::size_t kMostMoves = 2000;
  game::MoveList list(meter_.memory());
  game::MoveCursor cursor;
  game::Case asked = entered;
  const auto is_won = [&](game::Bytes position) -> std::optional<bool> {
    asked.first.bytes = position;
    const std::optional<game::Answer> claimed = claim(asked, kStepsOnASmallInput);
    return claimed ? std::optional(claimed->winner == Winner::alice) : std::nullopt;
  };
  const std::optional<bool> won = is_won(entered.first.bytes);
  try {
    const auto listed = within_steps(meter_, kStepsOnASmallInput, [&] {
      rules_->expand({entered.first.bytes, game::kAlice}, cursor, kMostMoves, list);
      return !list.moves.empty();
    });
    if (!won || listed != true) return std::nullopt;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    return std::nullopt;
  }
  for (const game::Move& move : list.moves) {
    const std::optional<bool> child_won =
        move.next == game::kNobody ? std::optional(move.payoff < 0) : is_won(list.position(move).bytes);
    if (!child_won) return std::nullopt;
    if (!*child_won) return won;
  }
  return cursor.done ? std::optional(!*won) : std::nullopt;
}

std::optional<UInt> Conjecture::count_consistent(std::span<const analysis::Sample> solved, UInt seed) {
  constexpr UInt kSteps = 15'000'000;
  constexpr std::size_t kMostSolved = 4000;
  const game::Traits& traits = rules_->traits();
  const auto is_draw = [](const analysis::Sample& sample) { return sample.right.winner == Winner::draw; };
  if (!traits.symmetric || !traits.unit_values || traits.has_answer || std::ranges::any_of(solved, is_draw)) return 0;
  Rng rng(seed);
  UInt end = meter_.steps() + kSteps;
  for (std::size_t k = 0; k < kMostSolved && meter_.steps() < end; ++k) {
    // The smallest inputs lead to the odd positions, such as an empty list, that no input has.
    if (is_consistent((k % 2 == 0 ? solved[k / 2 % solved.size()] : rng.among(solved)).input.entered) == false)
      return 0;
  }
  std::set<std::string> consistent;
  for (end = meter_.steps() + kSteps; meter_.steps() < end && !judge_.is_late();) {
    analysis::RandomChooser chooser(rng, {1 + rng.log_up_to(40), 1 + rng.log_up_to(rng.one_in(4) ? kIntMax : 2000)},
                                    false);
    const std::optional<analysis::MadeInput> input = judge_.maker().make(chooser);
    const std::optional<bool> holds = input ? is_consistent(input->entered) : std::nullopt;
    if (holds == false) return std::nullopt;
    if (input && holds) consistent.insert(input->text);
  }
  return consistent.size();
}

}  // namespace whowins::discover
