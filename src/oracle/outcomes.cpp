#include "oracle/outcomes.hpp"

#include <algorithm>
#include <limits>

namespace whowins::oracle {

std::size_t Outcomes::index_of(const Sample& sample) {
  if (sample.right.winner == Winner::bob) return 0;
  return sample.right.winner == Winner::alice ? 2 : 1;
}

void Outcomes::add(const Sample& sample, bool is_in_order, Rng& rng) {
  // A small pool turns over quickly, so that mutations follow the inputs as they grow.
  constexpr std::size_t kMostTapes = 64;
  // The inputs in order are far more numerous and much alike, so few of them may push a random one out.
  constexpr UInt kInOrderOdds = 16;

  Outcome& outcome = outcomes_.at(index_of(sample));
  ++outcome.count;
  if (sample.input.values > inputs::InputMaker::kFewValues) return;

  if (outcome.tapes.size() < kMostTapes) {
    outcome.tapes.push_back(sample.input.tape);
  } else if (!is_in_order || rng.one_in(kInOrderOdds)) {
    rng.among(outcome.tapes) = sample.input.tape;
  }
}

bool Outcomes::is_common(const Sample& sample) const {
  UInt total = 0;
  for (const Outcome& outcome : outcomes_) total += outcome.count;
  return 4 * outcomes_.at(index_of(sample)).count > 3 * total;
}

const std::vector<inputs::Tape>& Outcomes::tapes_of_the_rarest() const {
  const auto count = [](const Outcome& one) { return one.count == 0 ? std::numeric_limits<UInt>::max() : one.count; };
  return std::ranges::min_element(outcomes_, {}, count)->tapes;
}

}  // namespace whowins::oracle
