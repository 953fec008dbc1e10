#include "commands/discover/conjecture.hpp"

#include <algorithm>

#include "inputs/random_chooser.hpp"

namespace whowins::commands::discover {
namespace {

// A formula takes linear time, so this is ample for any input of a few thousand values.
constexpr UInt kStepsOnASmallInput = 1'000'000;
// An exported claim takes about a second for these.
constexpr UInt kStepsForAFile = 400'000'000;

// How many cases like this one a judge's file may have.
UInt copies_in_a_file(const inputs::MadeInput& input, const game::Traits& traits) {
  // Where the rules set no limit, a judge's usual ones are assumed.
  constexpr UInt kUsualCases = 1000;
  constexpr UInt kMostValues = 1'000'000;

  if (traits.format == input::CaseFormat::single) return 1;
  Wide copies = traits.count.most == kIntMax ? kUsualCases : static_cast<UInt>(traits.count.most);
  copies = std::min<Wide>(copies, kMostValues / (input.values + 1));
  for (const auto& [place, sum] : input.sums) {
    if (sum.total > 0) copies = std::min(copies, 1 + sum.room / sum.total);
  }
  return static_cast<UInt>(std::max<Wide>(copies, 1));
}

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

std::optional<oracle::Sample> Conjecture::answer(inputs::MadeInput input) {
  std::optional<game::Answer> claimed =
      input.entered.has_position ? claim(input.entered, kStepsOnASmallInput) : std::nullopt;
  if (!claimed) return std::nullopt;
  return oracle::Sample{.input = std::move(input), .right = std::move(*claimed), .is_searched = false};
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
  // Where `start` builds a large position, even a short input is dear.
  constexpr UInt kStepsForEachKind = 10'000'000;

  Rng rng(seed);
  const auto magnitude_for = [&](int k) { return k % 2 == 0 ? kAnyMagnitude : rng.log_up_to(kIntMax); };
  const auto fails_on = [&](const std::optional<inputs::MadeInput>& input) {
    if (!input) return false;
    // Only a claim on the variables of `start` can do without a position that is too large to build.
    if (!input->entered.has_position && !rules_->traits().claims_on_input) return true;
    return !claim(input->entered, kStepsForAFile / copies_in_a_file(*input, rules_->traits()));
  };

  UInt end = testbed_.steps() + kStepsForEachKind;
  for (int k = 0; k < kShortInputs && testbed_.steps() < end; ++k) {
    inputs::RandomChooser chooser(rng, {1 + rng.log_up_to(kShortLength), magnitude_for(k)});
    if (fails_on(testbed_.maker().make(chooser))) return false;
  }
  end = testbed_.steps() + kStepsForEachKind;
  for (int k = 0; k < kFullInputs && testbed_.steps() < end; ++k) {
    inputs::RandomChooser chooser(rng, {kIntMax, magnitude_for(k)}, inputs::Sizes::largest);
    if (fails_on(testbed_.maker().make_large(chooser))) return false;
  }
  return true;
}

std::optional<oracle::Flaw> Conjecture::find_a_flaw(UInt steps, UInt seed) {
  oracle::SelfTest test(*rules_, testbed_.meter(), seed, testbed_.maker().reserved_sums);
  std::optional<oracle::Flaw> flaw = test.run(steps);
  consistent_inputs_ = test.consistent().count;
  return flaw;
}

}  // namespace whowins::commands::discover
