#include "solve/octal/grundy_sequence.hpp"

#include "base/text.hpp"

namespace whowins::octal {

void GrundySequence::extend_to(Int heap) {
  const auto last = static_cast<std::size_t>(heap);
  const HeapRules& rules = engine_.rules();
  if (rules.unequal) {
    if (last > kLastHeap) throw out_of_reach(last);
    engine_.extend(last + 1);
  }
  while (!knows(last)) {
    if (values().size() > kLastHeap) throw out_of_reach(last);
    engine_.extend(std::min({next_proof_, last + 1, kLastHeap + 1}));
    if (values().size() < next_proof_) continue;
    const Period likeliest = likeliest_period(values(), meter_);
    next_proof_ = likeliest.values_for_proof(rules);
    if (next_proof_ <= values().size()) period_ = likeliest;
  }
}

// Goes on while the heap looks near enough at the latest pace, or a period may yet turn up cheaply.
void GrundySequence::reach(std::size_t heap) {
  constexpr UInt kStepsForAPeriod = 1'200'000'000;  // enough for 0.354 under any kernel
  constexpr UInt kStepsForAHeap = 30'000'000'000;   // a minute or so
  constexpr std::size_t kLeastStride = 4096;
  while (!knows(heap)) {
    const std::size_t size = values().size();
    const UInt steps = meter_.steps();
    const std::size_t stride_end = size + kLeastStride + size / 8;
    extend_to(static_cast<Int>(size < kLeastStride ? std::min(std::max(heap, 2 * size), stride_end) : stride_end));
    steps_ += meter_.steps() - steps;
    if (knows(heap)) return;
    const UInt pace = 1 + (meter_.steps() - steps) / (values().size() - size);
    const bool is_near = heap <= kLastHeap && heap - values().size() <= kStepsForAHeap / pace;
    if (!is_near && (engine_.rules().unequal || steps_ > kStepsForAPeriod)) throw out_of_reach(heap);
  }
}

OutOfSteps GrundySequence::out_of_reach(std::size_t heap) const {
  const std::string why = engine_.rules().unequal
                              ? "this game has no known period"
                              : concat("no period is proved by heap ", grouped(values().size() - 1));
  return OutOfSteps(concat("a heap of ", grouped(heap), " is out of reach: ", why));
}

Value GrundySequence::value(Int heap) {
  reach(static_cast<std::size_t>(heap));
  return known(static_cast<std::size_t>(heap));
}

std::optional<HeapMove> GrundySequence::move_to(Int heap, Value target) {
  const auto size = static_cast<std::size_t>(heap);
  reach(size);
  const HeapRules& rules = engine_.rules();
  const auto move = [&](std::size_t taken, std::size_t smaller) {
    return HeapMove{static_cast<Int>(taken), static_cast<Int>(smaller), static_cast<Int>(size - taken - smaller)};
  };
  if (target == 0 && std::ranges::binary_search(rules.leaving_none, size)) return move(size, 0);
  for (const std::size_t taken : rules.leaving_one) {
    if (size > taken && known(size - taken) == target) return move(taken, 0);
  }
  for (const std::size_t taken : rules.leaving_two) {
    // Past the first period, the smaller part can give a period to the larger without changing either value.
    const std::size_t last = std::min(rules.splits(size, taken), period_ ? period_->start + period_->length : size);
    for (std::size_t smaller = 1; smaller <= last; ++smaller) {
      meter_.spend(2);
      if ((known(smaller) ^ known(size - taken - smaller)) == target) return move(taken, smaller);
    }
  }
  return std::nullopt;
}

}  // namespace whowins::octal
