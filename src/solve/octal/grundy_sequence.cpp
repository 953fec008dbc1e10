#include "solve/octal/grundy_sequence.hpp"

#include <algorithm>
#include <cassert>

#include "base/text.hpp"

namespace whowins::octal {

void GrundySequence::extend_to(Int heap) {
  assert(heap >= 0);
  const auto last = static_cast<UInt>(heap);
  const auto count = static_cast<std::size_t>(std::min<UInt>(last, kLastHeap) + 1);
  const HeapRules& rules = engine_.rules();
  if (rules.unequal) {
    if (last > kLastHeap) throw out_of_reach(last);
    engine_.extend(count);
  }

  // The engine pauses wherever the likeliest period so far would be proved.
  while (!knows(last)) {
    if (values().size() > kLastHeap) throw out_of_reach(last);
    engine_.extend(std::min(next_proof_, count));
    if (values().size() < next_proof_) continue;

    const Period likeliest = likeliest_period(values(), meter_);
    next_proof_ = likeliest.values_for_proof(rules);
    if (next_proof_ <= values().size()) period_ = likeliest;
  }
}

void GrundySequence::look_for_period() {
  // Only a period can reach the largest heap.
  if (!engine_.rules().unequal) static_cast<void>(try_to_reach(kIntMax));
}

// Goes on while the heap looks near enough at the latest pace, or a period may yet turn up cheaply.
bool GrundySequence::try_to_reach(UInt heap) {
  constexpr UInt kStepsForAPeriod = 1'200'000'000;  // enough for the longest known one, of 0.354, under any kernel
  constexpr UInt kStepsForAHeap = 30'000'000'000;   // a minute or so
  // A stride is several blocks of the sparse loop, so that its pace is a fair sample. It grows with the table, and
  // overshoots the heap by an eighth at most.
  constexpr std::size_t kLeastStride = 4096;

  while (!knows(heap)) {
    const std::size_t size = values().size();
    const UInt steps_before = meter_.steps();
    UInt stride_end = size + kLeastStride + size / 8;
    // Most inputs have only small heaps, and should not pay for a whole stride.
    if (size < kLeastStride) stride_end = std::min(stride_end, std::max<UInt>(heap, 2 * size));
    extend_to(static_cast<Int>(stride_end));
    const UInt steps = meter_.steps() - steps_before;
    steps_ += steps;
    if (knows(heap)) break;

    const UInt steps_for_a_value = 1 + steps / (values().size() - size);
    const bool is_near = heap <= kLastHeap && heap - values().size() <= kStepsForAHeap / steps_for_a_value;
    const bool may_find_period = !engine_.rules().unequal && steps_ <= kStepsForAPeriod;
    if (!is_near && !may_find_period) return false;
  }
  return true;
}

std::string GrundySequence::why_no_period() const {
  if (engine_.rules().unequal) return "this game has no known period";
  return concat("no period is proved by heap ", grouped(values().size() - 1));
}

OutOfSteps GrundySequence::out_of_reach(UInt heap) const {
  return OutOfSteps(concat("a heap of ", grouped(heap), " is out of reach: ", why_no_period()));
}

GrundyValue GrundySequence::value(Int heap) {
  assert(heap >= 0);
  const auto size = static_cast<UInt>(heap);
  if (!try_to_reach(size)) throw out_of_reach(size);
  return known(size);
}

std::optional<HeapMove> GrundySequence::move_to(Int heap, GrundyValue target) {
  const auto size = static_cast<UInt>(heap);
  if (!try_to_reach(size)) throw out_of_reach(size);
  const HeapRules& rules = engine_.rules();
  const auto move = [&](UInt taken, UInt smaller) {
    return HeapMove{static_cast<Int>(taken), static_cast<Int>(smaller), static_cast<Int>(size - taken - smaller)};
  };

  if (target == 0 && std::ranges::binary_search(rules.leaving_none, size)) return move(size, 0);
  for (const std::size_t taken : rules.leaving_one) {
    if (size > taken && known(size - taken) == target) return move(taken, 0);
  }
  for (const std::size_t taken : rules.leaving_two) {
    // Past the first period, the smaller part can give a period to the larger without changing either value.
    const UInt last = std::min<UInt>(rules.splits(size, taken), period_ ? period_->start + period_->length : size);
    for (UInt smaller = 1; smaller <= last; ++smaller) {
      meter_.spend(2);
      if ((known(smaller) ^ known(size - taken - smaller)) == target) return move(taken, smaller);
    }
  }
  return std::nullopt;
}

}  // namespace whowins::octal
