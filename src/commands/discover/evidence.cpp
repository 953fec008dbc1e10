#include "commands/discover/evidence.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "commands/discover/probe.hpp"

namespace whowins::commands::discover {

using oracle::Sample;

Coverage Evidence::coverage() {
  if (!is_full_) tally_.catch_up(source_);
  return tally_.coverage(source_.skipped());
}

// It stops early at an input on which the conjecture fails, and returns that.
std::optional<Sample> Evidence::solve_more(UInt steps, Conjecture* conjecture) {
  source_.forgive_steps();
  const UInt end = testbed_.steps() + steps;
  while (testbed_.steps() < end && !source_.is_finished() && !testbed_.is_late()) {
    const std::optional<Sample> sample = source_.next();
    if (!sample) continue;

    const bool breaks = conjecture != nullptr && !conjecture->holds_on(*sample);
    if (testbed_.is_late()) {
      source_.skip_last();
      break;
    }

    if (!source_.was_in_order() || solved_.size() < kRows) seeker_.note(sample->input.tape);
    if (!is_full_ || breaks) keep(*sample);
    if (breaks) return sample;
  }
  return std::nullopt;
}

// The solved inputs may take a quarter of the memory. After that, a fresh one is kept only if it breaks a formula.
void Evidence::keep(Sample sample) {
  tally_.add(sample);
  // The tape is most of a sample's memory, and is not needed again.
  sample.input.tape = inputs::Tape();

  // The vector holds up to three times its samples while it grows.
  const game::Case& entered = sample.input.entered;
  kept_bytes_ += 3 * sizeof(Sample) + sample.input.text.size() + entered.first.bytes.size() + entered.constants.size() +
                 entered.variables.size() + sample.right.text.size();
  solved_.push_back(std::move(sample));
  if (!is_full_ && kept_bytes_ >= testbed_.budget().memory().limit() / 4) {
    tally_.catch_up(source_);
    is_full_ = true;
  }
}

std::vector<Sample> Evidence::known_counterexamples(Conjecture& conjecture) {
  // These are enough to steer the next fit, and leave most of the training set as it is.
  constexpr std::size_t kWanted = 32;
  constexpr std::size_t kMostToChooseFrom = 20 * kWanted;

  std::vector<const Sample*> wrong;
  for (const Sample& sample : solved_) {
    if (wrong.size() == kMostToChooseFrom || testbed_.is_late()) break;
    if (!conjecture.holds_on(sample)) wrong.push_back(&sample);
  }
  const auto is_awkward = [](const Sample* sample) { return !is_comfortable(sample->input); };
  if (!std::ranges::all_of(wrong, is_awkward)) std::erase_if(wrong, is_awkward);

  // Half are the earliest, which are small and so show the special cases. The others are drawn at random.
  std::vector<Sample> chosen;
  for (std::size_t k = 0; k < std::min(kWanted, wrong.size()); ++k) {
    const bool takes_next = k < kWanted / 2 || wrong.size() <= kWanted;
    chosen.push_back(takes_next ? *wrong[k] : *rng_.among(wrong));
  }
  return chosen;
}

std::vector<Sample> Evidence::counterexamples(Conjecture& conjecture, UInt steps) {
  // One example seldom steers the next fit, and beside a first one others are soon found.
  constexpr std::size_t kWantedNearChanges = 8;

  std::vector<Sample> found = known_counterexamples(conjecture);
  if (!found.empty() || has_all_inputs()) return found;

  while (found.size() < kWantedNearChanges && !source_.is_finished()) {
    std::optional<Sample> sample = seeker_.attack(conjecture, found.empty() ? steps / 2 : steps / 32);
    if (!sample) break;
    keep(found.emplace_back(std::move(*sample)));
  }
  if (!found.empty()) return found;

  if (std::optional<Sample> sample = solve_more(steps / 2, &conjecture)) found.push_back(std::move(*sample));
  return found;
}

std::vector<Sample> Evidence::counterexamples(Conjecture& conjecture, const oracle::Flaw& flaw) {
  constexpr UInt kStepsForASearch = 10'000'000;
  constexpr std::size_t kMostSearches = 4;

  std::vector<Sample> found;
  for (std::size_t k = 0; k <= flaw.later.size() && k < kMostSearches; ++k) {
    // The conjecture's own rules made the input, and may keep other variables than the testbed's.
    inputs::ReplayChooser chooser((k == 0 ? flaw.first : flaw.later[k - 1]).input.tape);
    std::optional<inputs::MadeInput> input = testbed_.maker().make(chooser);
    std::optional<game::Answer> right = input ? testbed_.oracle().by_search(*input, kStepsForASearch) : std::nullopt;
    if (!right) break;

    Sample sample{.input = std::move(*input), .right = std::move(*right), .is_counted = false};
    if (!conjecture.holds_on(sample)) keep(found.emplace_back(std::move(sample)));
  }
  return found;
}

// A long formula can fit a few positions by luck, and many inputs may be one position. So the evidence is the number of
// different positions that lack the commonest answer, and it must grow with the square of the cost.
bool Evidence::supports(int cost) const {
  // A formula of one simple test needs no more than to fit.
  constexpr int kCostThatNeedsNone = 8;
  // The first player wins many games on the first few inputs and on no more, so those show no pattern.
  constexpr std::size_t kPositionsWithOneAnswer = 12;

  if (has_all_inputs()) return true;
  const auto excess = static_cast<std::size_t>(std::max(cost - kCostThatNeedsNone, 0));

  std::map<std::string_view, std::set<std::pair<std::string_view, std::string_view>>> by_answer;
  std::size_t all = 0;
  std::size_t commonest = 0;
  for (const Sample& sample : solved_) {
    auto& positions = by_answer[sample.right.text];
    if (positions.emplace(sample.input.entered.first.bytes, sample.input.entered.constants).second) ++all;
    commonest = std::max(commonest, positions.size());
    if (all - commonest >= excess * excess / 2 && (all > commonest || all >= kPositionsWithOneAnswer)) return true;
  }
  return false;
}

}  // namespace whowins::commands::discover
