#include "oracle/case_source.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"
#include "inputs/random_chooser.hpp"
#include "oracle/shrink.hpp"

namespace whowins::oracle {

using inputs::MadeInput;

Fingerprint fingerprint_of(std::string_view text) { return hash_bytes(text); }

CaseSource::CaseSource(Testbed& testbed, UInt seed, UInt steps_to_use)
    : testbed_(testbed),
      rng_(seed),
      steps_to_use_(steps_to_use),
      aimed_(testbed.traits(), Rng(seed).bits()),
      large_(testbed.maker(), testbed.meter(), testbed.traits(), testbed.oracle().known_solution(), ~Rng(seed).bits()),
      steps_charged_(testbed.steps()) {}

// One input may take a small share of all the effort so far, so a longer check reaches larger inputs and still tries
// many. The least is about half a millisecond, and the most a fifth of a second.
UInt CaseSource::allowance() const {
  constexpr UInt kShare = 150;
  constexpr UInt kLeast = 60'000;
  constexpr UInt kMost = 20'000'000;
  return std::clamp(testbed_.steps() / kShare, kLeast, kMost);
}

CaseSource::Origin CaseSource::choose_origin() {
  // The order of size and the random inputs get the same effort. The order starts ahead by a few milliseconds and a few
  // dozen inputs, so that the first failure is usually a smallest one. Only the corners come sooner.
  constexpr UInt kHeadStartInSteps = 300'000;
  constexpr UInt kHeadStartInInputs = 30;
  constexpr UInt kInputsBeforeTheCorners = 5;
  // Long searches get a third of the effort after the first tenth of a second, and less while they keep failing.
  constexpr UInt kStepsBeforeLongSearches = 12'000'000;

  if (aimed_.has_corners_left() && order_steps_ > kHeadStartInSteps + kInputsBeforeTheCorners * steps_to_use_) {
    strategy_ = kFirstAiming;
    return Origin::random;
  }

  const UInt others = order_steps_ + random_steps_;
  if ((!hard_.empty() || tries_long_inputs()) &&
      others > std::max(kStepsBeforeLongSearches, (2 + long_searches_failed_) * long_search_steps_))
    return Origin::long_search;

  // Each strategy gets the same effort, so that dear inputs cannot crowd out cheap ones.
  strategy_ = static_cast<std::size_t>(std::ranges::min_element(strategy_steps_) - strategy_steps_.begin());
  const UInt head_start = kHeadStartInSteps + kHeadStartInInputs * steps_to_use_;
  return !order_.is_finished() && order_steps_ <= random_steps_ + head_start ? Origin::order : Origin::random;
}

std::optional<Sample> CaseSource::next() {
  // What the caller did with the last sample, such as running a slow claim, is part of its cost.
  if (was_in_order()) order_.charge(testbed_.steps() - steps_charged_);
  charge(0);

  origin_ = choose_origin();
  std::optional<Sample> sample;
  switch (origin_) {
    case Origin::order: sample = next_in_order(); break;
    case Origin::random: sample = next_random(); break;
    case Origin::long_search: sample = next_by_long_search(); break;
  }
  charge(sample ? steps_to_use_ : 1);
  if (!sample) return std::nullopt;

  sample->was_claimed = seen_large_.contains(last_);
  outcomes_.add(*sample, was_in_order(), rng_);
  if (sample->is_searched) most_values_searched_ = std::max(most_values_searched_, sample->input.values);
  return sample;
}

std::optional<Sample> CaseSource::next_smaller(const MadeInput& input) {
  origin_ = Origin::order;
  return next_in_order(&input);
}

// Adds these steps, and those since the last call, to the account of whatever made the last attempt.
void CaseSource::charge(UInt steps) {
  steps += testbed_.steps() - steps_charged_;
  steps_charged_ = testbed_.steps();

  switch (origin_) {
    case Origin::order: order_steps_ += steps; break;
    case Origin::long_search: long_search_steps_ += steps; break;
    case Origin::random:
      random_steps_ += steps;
      strategy_steps_.at(strategy_) += steps;
      break;
  }
}

void CaseSource::skip_last() {
  if (was_in_order()) order_.skip_last();
  seen_.erase(last_);
  too_hard_.insert(last_);
}

// Asks the oracle, and keeps the account of the inputs that it could not answer.
std::optional<Sample> CaseSource::answer(MadeInput input, UInt search_steps) {
  last_ = fingerprint_of(input.text);
  leaves_some_out_ |= input.has_tree;
  std::optional<Sample> sample = testbed_.oracle().answer(std::move(input), search_steps, allowance());
  const std::optional<Error>& overflow = testbed_.oracle().overflow();

  if (sample) {
    too_hard_.erase(last_);
  } else if (overflow) {
    too_hard_.erase(last_);
    note_overflow(last_, overflow);
  } else {
    if (!testbed_.is_late() && !has_stopped_remembering_) too_hard_.insert(last_);
    leaves_some_out_ |= !too_hard_.contains(last_);
  }

  // An input that the known solution answers is not skipped, but its overflow is the error if none can be searched.
  if (!overflows_.first_overflow) overflows_.first_overflow = overflow;
  return sample;
}

void CaseSource::note_overflow(Fingerprint input, const std::optional<Error>& error) {
  if (error && can_remember() && overflowed_.insert(input).second) overflows_.add_overflow(*error);
}

// The input has no end yet, so all that start the same way count as one.
void CaseSource::note_overflow_in_start() {
  const inputs::InputMaker& maker = testbed_.maker();
  if (maker.overflow()) note_overflow(fingerprint_of(maker.text_so_far()), maker.overflow());
}

std::optional<Sample> CaseSource::next_in_order(const MadeInput* larger) {
  inputs::InputMaker& maker = testbed_.maker();
  std::optional<MadeInput> input = order_.next(maker);
  if (!input) {
    if (!order_.is_between_passes() && maker.gave_up()) {
      order_.skip_last();
      note_overflow_in_start();
      leaves_some_out_ |= !maker.overflow();
    }
    return std::nullopt;
  }

  if (larger != nullptr && !is_smaller(*input, *larger)) {
    // The row is charged as for a hard input, so that other rows go first.
    order_.charge(allowance());
    order_.skip_last();
    return std::nullopt;
  }
  if (!mark_as_seen(*input)) return std::nullopt;

  const UInt steps_before = testbed_.steps();
  std::optional<Sample> sample = answer(std::move(*input), allowance());
  order_.charge(testbed_.steps() - steps_before + steps_to_use_);
  if (!sample || !sample->is_searched) order_.skip_last();
  // An input that was too hard may be drawn again when the allowance has grown.
  if (!sample) seen_.erase(last_);
  return sample;
}

std::optional<MadeInput> CaseSource::draw() {
  // Half of the inputs keep to numbers that a search over one number can still reach.
  constexpr UInt kSearchableMagnitude = 5000;

  if (strategy_ >= kFirstAiming) return aimed_.next(testbed_.maker(), inputs::InputMaker::kFewValues);

  const std::vector<inputs::Tape>& rare = outcomes_.tapes_of_the_rarest();
  if (strategy_ >= kFirstMutating && !rare.empty()) {
    const inputs::Tape tape = mutated(rng_.among(rare), rng_);
    inputs::ReplayChooser chooser(tape);
    return testbed_.maker().make(chooser);
  }

  const inputs::Scale scale = kScales.at(strategy_ % kScales.size());
  const UInt length = 1 + (rng_.one_in(2) ? rng_.up_to(scale.length) : rng_.log_up_to(scale.length));
  const UInt most_magnitude = rng_.one_in(2) ? scale.magnitude : std::min(scale.magnitude, kSearchableMagnitude);
  const UInt magnitude = 1 + rng_.log_up_to(most_magnitude);
  // A drawn magnitude would all but never let in the ends of the 64-bit range.
  const bool is_unbounded = scale.magnitude == kAnyMagnitude && rng_.one_in(8);
  inputs::RandomChooser chooser(rng_, {length, is_unbounded ? kAnyMagnitude : magnitude});
  return testbed_.maker().make(chooser);
}

std::optional<Sample> CaseSource::next_random() {
  std::optional<MadeInput> input = draw();
  if (!input) {
    note_overflow_in_start();
    return std::nullopt;
  }

  // An aimed input gets a glance however hard it looks, as it may be easy after all, or be in the table already.
  const bool is_aimed = strategy_ >= kFirstAiming;
  const bool looks_too_hard = difficulty_.looks_too_hard(*input, rng_);
  if ((looks_too_hard && !is_aimed) || !mark_as_seen(*input)) return std::nullopt;

  DifficultyMap::Record& record = difficulty_.record_of(*input);
  std::optional<Sample> sample = looks_too_hard ? glance_at(*input) : answer(*input, allowance());
  const bool is_solved = sample && sample->is_searched;
  if (!looks_too_hard) ++(is_solved ? record.solved : record.too_hard);
  if (is_aimed && !is_solved && !testbed_.oracle().overflow()) hard_.add(*input, rng_);

  // Where to try an input costs more than to solve it, three in four of those with the common outcome are dropped.
  const bool is_worth_using =
      is_solved && (is_aimed || !outcomes_.is_common(*sample) || steps_to_use_ <= allowance() || rng_.one_in(4));
  if (!is_worth_using) {
    // The input is not given, so the order of size must still give it.
    seen_.erase(last_);
    return std::nullopt;
  }

  // The inputs in order of size never repeat, so only they can be counted without being remembered.
  sample->is_counted = !has_stopped_remembering_;
  sample->is_far = is_aimed;
  return sample;
}

// An input that is too hard for a glance is not counted as skipped, because it has hardly been tried.
std::optional<Sample> CaseSource::glance_at(const MadeInput& input) {
  constexpr UInt kSteps = 1000;
  constexpr UInt kStepsForAValue = 20;

  last_ = fingerprint_of(input.text);
  std::optional<Sample> sample = testbed_.oracle().answer(input, kSteps + kStepsForAValue * input.values, 0);
  if (sample && sample->is_searched) too_hard_.erase(last_);
  testbed_.meter().charge(inputs::kStepsForAnException);
  return sample;
}

bool CaseSource::tries_long_inputs() const {
  return allows_long_inputs && most_values_searched_ > inputs::InputMaker::kFewValues / 4;
}

// Each input may be several times as long as any that has been searched, up to the limits.
std::optional<MadeInput> CaseSource::draw_long(UInt search_steps) {
  constexpr UInt kGrowth = 8;
  constexpr UInt kLeastStepsForAValue = 50;

  inputs::InputMaker& maker = testbed_.maker();
  const UInt length = std::min(kGrowth * most_values_searched_, search_steps / kLeastStepsForAValue);
  if (rng_.one_in(3)) return aimed_.next(maker, std::min(3 * length, maker.value_limit()));

  inputs::RandomChooser chooser(rng_, {length, kAnyMagnitude}, inputs::Sizes::largest);
  return maker.make_large(chooser);
}

std::optional<Sample> CaseSource::next_by_long_search() {
  // These take about half a second, and solve a million positions with a few moves each.
  constexpr UInt kMostSteps = 60'000'000;

  const UInt steps = std::min(2 * (order_steps_ + random_steps_), kMostSteps);
  const bool is_kept = !hard_.empty() && (!tries_long_inputs() || rng_.one_in(2));
  std::optional<MadeInput> input = is_kept ? hard_.take(testbed_.maker(), rng_) : draw_long(steps);
  if (!input || !mark_as_seen(*input)) return std::nullopt;

  const UInt steps_before = testbed_.steps();
  std::optional<Sample> sample = answer(std::move(*input), steps);
  const bool is_solved = sample && sample->is_searched;
  if (is_kept) hard_.note(testbed_.steps() - steps_before, is_solved);
  long_searches_failed_ = is_solved ? 0 : long_searches_failed_ + 1;
  if (!is_solved) {
    seen_.erase(last_);
    return std::nullopt;
  }

  sample->is_counted = !has_stopped_remembering_;
  sample->is_far = true;
  return sample;
}

std::optional<Sample> CaseSource::next_large(UInt most_values) {
  if (!testbed_.oracle().trusts_claim()) return std::nullopt;

  charge(0);
  std::optional<Sample> sample = large_.next(most_values);
  forgive_steps();
  if (!sample) return std::nullopt;

  // These inputs are remembered apart, as the search has yet to see them.
  const Fingerprint fingerprint = fingerprint_of(sample->input.text);
  if (seen_.contains(fingerprint) || !seen_large_.insert(fingerprint).second) return std::nullopt;
  sample->is_far = true;
  return sample;
}

// The fingerprints may take an eighth of the memory, and at most about 200 MB.
bool CaseSource::can_remember() {
  constexpr UInt kMostRemembered = 4'000'000;
  constexpr UInt kBytesOfAnEntry = 48;

  const UInt most = std::min(kMostRemembered, testbed_.budget().memory().limit() / 8 / kBytesOfAnEntry);
  has_stopped_remembering_ |= seen_.size() + too_hard_.size() + overflowed_.size() >= most;
  return !has_stopped_remembering_;
}

// Returns false if the input is known to have been seen before.
bool CaseSource::mark_as_seen(const MadeInput& input) {
  const Fingerprint fingerprint = fingerprint_of(input.text);
  if (!can_remember()) return !seen_.contains(fingerprint);
  return seen_.insert(fingerprint).second;
}

}  // namespace whowins::oracle
