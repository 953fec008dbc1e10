#include "analysis/case_source.hpp"

namespace whowins::analysis {
namespace {

std::size_t outcome_index(const Sample& sample) {
  return static_cast<std::size_t>(static_cast<int>(sample.right.winner.value_or(Winner::draw)) + 1);
}

// Fine for small numbers, and coarse for large ones.
std::size_t bucket_of(Word size) {
  const auto bits = static_cast<std::size_t>(std::bit_width(size));
  return bits <= 2   ? size
         : bits <= 9 ? 2 * bits - 2 + (size >> (bits - 2) & 1)
                     : std::min<std::size_t>(16 + bits / 5, 23);
}

}  // namespace

Word CaseSource::allowance() const {
  constexpr Word kLeast = 60'000;
  constexpr Word kMost = 20'000'000;
  return std::clamp(judge_.steps() / 150, kLeast, kMost);
}

std::optional<Sample> CaseSource::next() {
  const Word head_start = 300'000 + 30 * steps_to_use_;  // so that the first failure is usually a smallest one
  in_order_ = !order_.is_finished() && order_steps_ <= random_steps_ + head_start;
  const Word before = judge_.steps();
  std::optional<Sample> sample = in_order_ ? next_in_order() : next_random();
  (in_order_ ? order_steps_ : random_steps_) += judge_.steps() - before + (sample ? steps_to_use_ : 1);
  if (sample) remember(*sample);
  return sample;
}

void CaseSource::skip_last() {
  if (in_order_) order_.report(0, true);
  ++skipped_;
}

std::optional<Sample> CaseSource::next_in_order() {
  std::optional<MadeInput> input = order_.next(judge_.maker());
  if (judge_.maker().gave_up()) skip_last();
  if (!input) return std::nullopt;
  const Word before = judge_.steps();
  if (!is_new(*input)) return std::nullopt;
  std::optional<Sample> sample = judge_.answer(std::move(*input), allowance());
  const bool is_skipped = !sample || !sample->is_searched;
  order_.report(judge_.steps() - before + steps_to_use_, is_skipped);
  skipped_ += !sample && !judge_.is_late() ? 1U : 0U;
  return sample;
}

std::optional<MadeInput> CaseSource::draw() {
  // The rarest outcome that has occurred.
  const auto rarity = [&](std::size_t outcome) { return kept_.at(outcome).empty() ? ~Word{0} : outcomes_.at(outcome); };
  const std::vector<Tape>& rare = kept_.at(std::min({std::size_t{0}, std::size_t{1}, std::size_t{2}},
                                                    [&](auto a, auto b) { return rarity(a) < rarity(b); }));
  if (!rare.empty() && rng_.one_in(3)) {
    const Tape tape = mutated(rng_.among(rare), rng_);
    ReplayChooser chooser(tape);
    return judge_.maker().make(chooser);
  }
  // Long and small, short and large, or neither.
  constexpr std::array<Scale, 4> kShapes{{{400, 7}, {3, kIntMax}, {16, 1000}, {60, 100}}};
  const Scale shape = rng_.among(kShapes);
  RandomChooser chooser(rng_,
                        {1 + rng_.log_up_to(shape.length),
                         1 + rng_.log_up_to(rng_.one_in(2) ? shape.magnitude : std::min<Word>(shape.magnitude, 5000))},
                        false);
  return judge_.maker().make(chooser);
}

std::optional<Sample> CaseSource::next_random() {
  std::optional<MadeInput> input = draw();
  if (!input || looks_too_hard(*input) || !is_new(*input)) return std::nullopt;
  Record& record = record_of(*input);
  const std::size_t hash = std::hash<std::string>()(input->text);
  std::optional<Sample> sample = judge_.answer(std::move(*input), allowance());
  ++(sample && sample->is_searched ? record.solved : record.too_hard);
  skipped_ += !sample && !judge_.is_late() ? 1U : 0U;
  const bool is_common =
      sample && 4 * outcomes_.at(outcome_index(*sample)) > 3 * (outcomes_[0] + outcomes_[1] + outcomes_[2]);
  if (sample && sample->is_searched && !(is_common && steps_to_use_ > allowance() && !rng_.one_in(4))) return sample;
  seen_.erase(hash);  // it is not given, so the inputs in order of size must still have it
  return std::nullopt;
}

std::optional<Sample> CaseSource::next_large(bool at_the_limits) {
  constexpr Word kAll = kIntMax;
  const bool is_long = at_the_limits || rng_.one_in(4);
  RandomChooser chooser(
      rng_,
      {at_the_limits ? kAll : 1 + rng_.log_up_to(is_long ? 1 << 17 : 30), rng_.one_in(4) ? rng_.log_up_to(kAll) : kAll},
      at_the_limits);
  std::optional<MadeInput> input = judge_.trusts_claim ? judge_.make(chooser) : std::nullopt;
  if (!input || !is_new(*input)) return std::nullopt;
  const std::size_t hash = std::hash<std::string>()(input->text);
  std::optional<Sample> sample = judge_.answer(std::move(*input), 0);
  if (!sample) seen_.erase(hash);
  skipped_ += !sample && !judge_.is_late() ? 1U : 0U;
  return sample;
}

CaseSource::Record& CaseSource::record_of(const MadeInput& input) {
  return records_.at(bucket_of(input.length)).at(bucket_of(input.magnitude));
}

// If inputs that are no larger mostly were. Now and then it is tried all the same, as the allowance grows.
bool CaseSource::looks_too_hard(const MadeInput& input) {
  const Record& own = record_of(input);
  if (own.solved > own.too_hard) return false;
  Word evidence = 0;
  for (const auto& row : std::span(records_).first(bucket_of(input.length) + 1)) {
    for (const Record& record : std::span(row).first(bucket_of(input.magnitude) + 1)) {
      if (record.too_hard > 2 * record.solved) evidence += record.too_hard;
    }
  }
  return !rng_.one_in(1 + evidence * evidence);
}

bool CaseSource::is_new(const MadeInput& input) {
  constexpr std::size_t kMostRemembered = 4'000'000;
  const std::size_t hash = std::hash<std::string>()(input.text);
  return seen_.size() < kMostRemembered ? seen_.insert(hash).second : !seen_.contains(hash);
}

void CaseSource::remember(const Sample& sample) {
  constexpr std::size_t kMostKept = 64;
  ++outcomes_.at(outcome_index(sample));
  std::vector<Tape>& kept = kept_.at(outcome_index(sample));
  if (kept.size() < kMostKept) return kept.push_back(sample.input.tape);
  if (!in_order_ || rng_.one_in(16)) rng_.among(kept) = sample.input.tape;
}

}  // namespace whowins::analysis
