#include "oracle/case_source.hpp"

#include "oracle/shrink.hpp"

namespace whowins::analysis {
namespace {

std::size_t outcome_index(const Sample& sample) {
  return static_cast<std::size_t>(static_cast<int>(sample.right.winner.value_or(Winner::draw)) + 1);
}

std::size_t hash_of(const MadeInput& input) { return std::hash<std::string>()(input.text); }

// Fine for small numbers, and coarse for large ones.
std::size_t bucket_of(UInt size) {
  const auto bits = static_cast<std::size_t>(std::bit_width(size));
  return bits <= 2   ? size
         : bits <= 9 ? 2 * bits - 2 + (size >> (bits - 2) & 1)
                     : std::min<std::size_t>(16 + bits / 5, 23);
}

}  // namespace

UInt CaseSource::allowance() const {
  constexpr UInt kLeast = 60'000;
  constexpr UInt kMost = 20'000'000;
  return std::clamp(judge_.steps() / 150, kLeast, kMost);
}

std::optional<Sample> CaseSource::next() {
  // What the caller did with the last sample, such as running a slow claim, is part of its cost.
  if (in_order_) order_.report(judge_.steps() - steps_charged_, false);
  charge(0);
  const UInt head_start = 300'000 + 30 * steps_to_use_;  // so that the first failure is usually a smallest one
  in_order_ = !order_.is_finished() && order_steps_ <= random_steps_ + head_start;
  std::optional<Sample> sample = in_order_ ? next_in_order() : next_random();
  charge(sample ? steps_to_use_ : 1);
  if (sample) sample->was_claimed = seen_large_.contains(last_);
  if (sample) remember(*sample);
  return sample;
}

// Adds these steps, and those since the last call, to the account of whatever made the last attempt.
void CaseSource::charge(UInt steps) {
  steps += judge_.steps() - std::exchange(steps_charged_, judge_.steps());
  (in_order_ ? order_steps_ : random_steps_) += steps;
  if (!in_order_) way_steps_.at(way_) += steps;
}

void CaseSource::skip_last() {
  if (in_order_) order_.report(0, true);
  seen_.erase(last_);
  too_hard_.insert(last_);
}

std::optional<Sample> CaseSource::answer(MadeInput input, UInt search_steps) {
  last_ = hash_of(input);
  leaves_some_out_ |= input.has_tree;
  std::optional<Sample> sample = judge_.answer(std::move(input), search_steps);
  if (sample || judge_.overflow()) too_hard_.erase(last_);
  if (!sample) note_overflow(last_, judge_.overflow());
  // An input that the claim answers is not skipped, but its overflow is still the error if none can be searched.
  if (!overflows_.first_overflow) overflows_.first_overflow = judge_.overflow();
  if (!sample && !judge_.overflow() && !judge_.is_late() && !has_stopped_remembering_) too_hard_.insert(last_);
  leaves_some_out_ |= !sample && !judge_.overflow() && !too_hard_.contains(last_);
  return sample;
}

void CaseSource::note_overflow(std::size_t hash, const std::optional<Error>& error) {
  if (error && can_remember() && overflowed_.insert(hash).second) overflows_.add_overflow(*error);
}

// The input has no end yet, so all that start the same way count as one.
void CaseSource::note_overflow_in_start() {
  const InputMaker& maker = judge_.maker();
  if (maker.overflow()) note_overflow(std::hash<std::string>()(maker.text_so_far()), maker.overflow());
}

std::optional<Sample> CaseSource::next_in_order(const MadeInput* larger) {
  std::optional<MadeInput> input = order_.next(judge_.maker());
  if (!input && !order_.is_between_steps() && judge_.maker().gave_up()) {
    order_.report(0, true);
    note_overflow_in_start();
    leaves_some_out_ |= !judge_.maker().overflow();
  }
  if (input && larger != nullptr && !is_smaller(*input, *larger)) {
    order_.report(allowance(), true);  // so that other rows go first
    return std::nullopt;
  }
  if (!input || !is_new(*input)) return std::nullopt;
  const UInt before = judge_.steps();
  std::optional<Sample> sample = answer(std::move(*input), allowance());
  order_.report(judge_.steps() - before + steps_to_use_, !sample || !sample->is_searched);
  if (!sample) seen_.erase(last_);  // it may be drawn again when the allowance has grown
  return sample;
}

std::optional<MadeInput> CaseSource::draw() {
  // Each way gets the same effort, so that dear inputs cannot crowd out cheap ones.
  way_ = static_cast<std::size_t>(std::ranges::min_element(way_steps_) - way_steps_.begin());
  // The rarest outcome that has occurred.
  const auto rarity = [&](std::size_t outcome) { return kept_.at(outcome).empty() ? ~UInt{0} : outcomes_.at(outcome); };
  const std::vector<Tape>& rare = kept_.at(std::min({std::size_t{0}, std::size_t{1}, std::size_t{2}},
                                                    [&](auto a, auto b) { return rarity(a) < rarity(b); }));
  if (!rare.empty() && way_ >= kShapes.size()) {
    const Tape tape = mutated(rng_.among(rare), rng_);
    ReplayChooser chooser(tape);
    return judge_.maker().make(chooser);
  }
  const Scale shape = kShapes.at(way_ % kShapes.size());
  const UInt length = 1 + (rng_.one_in(2) ? rng_.up_to(shape.length) : rng_.log_up_to(shape.length));
  const UInt magnitude = 1 + rng_.log_up_to(rng_.one_in(2) ? shape.magnitude : std::min<UInt>(shape.magnitude, 5000));
  // A drawn magnitude would all but never let in the ends of the 64-bit range.
  const bool is_unbounded = shape.magnitude == kAnyMagnitude && rng_.one_in(8);
  RandomChooser chooser(rng_, {length, is_unbounded ? kAnyMagnitude : magnitude}, false);
  return judge_.maker().make(chooser);
}

std::optional<Sample> CaseSource::next_random() {
  std::optional<MadeInput> input = draw();
  if (!input) note_overflow_in_start();
  if (!input || looks_too_hard(*input) || !is_new(*input)) return std::nullopt;
  Record& record = record_of(*input);
  std::optional<Sample> sample = answer(std::move(*input), allowance());
  ++(sample && sample->is_searched ? record.solved : record.too_hard);
  const bool is_common =
      sample && 4 * outcomes_.at(outcome_index(*sample)) > 3 * (outcomes_[0] + outcomes_[1] + outcomes_[2]);
  const bool is_worth_using =
      sample && sample->is_searched && (!is_common || steps_to_use_ <= allowance() || rng_.one_in(4));
  if (is_worth_using) {
    // The inputs in order of size never repeat, so only they can be counted without being remembered.
    sample->is_counted = !has_stopped_remembering_;
    return sample;
  }
  seen_.erase(last_);  // it is not given, so the inputs in order of size must still have it
  return std::nullopt;
}

std::optional<Sample> CaseSource::next_large(bool at_the_limits) {
  constexpr UInt kAll = kAnyMagnitude;
  charge(0);
  const bool is_long = at_the_limits || rng_.one_in(4);
  RandomChooser chooser(
      rng_,
      {at_the_limits ? kAll : 1 + rng_.log_up_to(is_long ? 1 << 17 : 30), rng_.one_in(4) ? rng_.log_up_to(kAll) : kAll},
      at_the_limits);
  std::optional<MadeInput> input = judge_.trusts_claim ? judge_.make(chooser) : std::nullopt;
  // These are remembered apart, as the search has yet to see them.
  const bool is_fresh = input && !seen_.contains(hash_of(*input)) && seen_large_.insert(hash_of(*input)).second;
  std::optional<Sample> sample = is_fresh ? answer(std::move(input.value()), 0) : std::nullopt;
  steps_charged_ = judge_.steps();  // they are on no other input's account
  return sample;
}

CaseSource::Record& CaseSource::record_of(const MadeInput& input) {
  return records_.at(bucket_of(input.length)).at(bucket_of(input.magnitude));
}

// If inputs that are no larger mostly were. Now and then it is tried all the same, as the allowance grows.
bool CaseSource::looks_too_hard(const MadeInput& input) {
  const Record& own = record_of(input);
  if (own.solved > own.too_hard) return false;
  UInt evidence = 0;
  for (const auto& row : std::span(records_).first(bucket_of(input.length) + 1)) {
    for (const Record& record : std::span(row).first(bucket_of(input.magnitude) + 1)) {
      if (record.too_hard > 2 * record.solved) evidence += record.too_hard;
    }
  }
  return !rng_.one_in(1 + evidence * evidence);
}

// The hashes may take an eighth of the memory.
bool CaseSource::can_remember() {
  constexpr std::size_t kMostRemembered = 4'000'000;
  constexpr std::size_t kBytesOfAHash = 48;
  const std::size_t most = std::min<UInt>(kMostRemembered, judge_.budget().memory().limit() / 8 / kBytesOfAHash);
  has_stopped_remembering_ |= seen_.size() + too_hard_.size() + overflowed_.size() >= most;
  return !has_stopped_remembering_;
}

bool CaseSource::is_new(const MadeInput& input) {
  const std::size_t hash = hash_of(input);
  return can_remember() ? seen_.insert(hash).second : !seen_.contains(hash);
}

void CaseSource::remember(const Sample& sample) {
  constexpr std::size_t kMostKept = 64;
  ++outcomes_.at(outcome_index(sample));
  std::vector<Tape>& kept = kept_.at(outcome_index(sample));
  if (kept.size() < kMostKept) return kept.push_back(sample.input.tape);
  if (!in_order_ || rng_.one_in(16)) rng_.among(kept) = sample.input.tape;
}

}  // namespace whowins::analysis
