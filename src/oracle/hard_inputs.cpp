#include "oracle/hard_inputs.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace whowins::oracle {

HardInputs::Size HardInputs::size_of(const inputs::MadeInput& input) {
  UInt largest = 0;
  UInt second = 0;
  for (const inputs::Track& track : input.tape) {
    if (!is_numeric(track.role)) continue;
    for (const Int value : track.values) {
      second = std::max(second, std::min(largest, magnitude(value)));
      largest = std::max(largest, magnitude(value));
    }
  }
  return {static_cast<int>(std::bit_width(input.length)),
          static_cast<int>(std::bit_width(largest) + std::bit_width(second))};
}

void HardInputs::add(const inputs::MadeInput& input, Rng& rng) {
  constexpr std::size_t kMostOfASize = 3;
  // No search gets through more positions than this many bits count.
  constexpr int kMostBits = 32;

  const Size size = size_of(input);
  if (size.numbers > kMostBits) return;
  std::vector<inputs::Tape>& tapes = groups_[size].tapes;
  if (tapes.size() == kMostOfASize) {
    rng.among(tapes) = input.tape;
  } else {
    tapes.push_back(input.tape);
    ++count_;
  }
}

// A search that failed counts against every size that is no smaller, and more so the larger that is.
std::optional<inputs::MadeInput> HardInputs::take(inputs::InputMaker& maker, Rng& rng) {
  assert(!empty());
  std::vector<std::pair<Size, UInt>> failures;
  for (const auto& [size, group] : groups_) {
    if (group.steps_wasted > 0) failures.emplace_back(size, group.steps_wasted);
  }

  std::optional<std::pair<UInt, int>> least;
  for (const auto& [size, group] : groups_) {
    std::pair cost{group.steps_spent, size.length + size.numbers};
    for (const auto& [failed, steps] : failures) {
      if (failed.length <= size.length && failed.numbers <= size.numbers)
        cost.first += steps * static_cast<UInt>(cost.second - failed.length - failed.numbers);
    }
    if (group.tapes.empty() || (least && *least <= cost)) continue;
    least = cost;
    last_ = size;
  }

  std::vector<inputs::Tape>& tapes = groups_[last_].tapes;
  std::swap(rng.among(tapes), tapes.back());
  const inputs::Tape tape = std::move(tapes.back());
  tapes.pop_back();
  --count_;

  inputs::ReplayChooser chooser(tape);
  return maker.make(chooser);
}

void HardInputs::note(UInt steps, bool is_solved) {
  Group& group = groups_[last_];
  group.steps_spent += steps;
  if (!is_solved) group.steps_wasted += steps;
}

}  // namespace whowins::oracle
