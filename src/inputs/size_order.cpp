#include "inputs/size_order.hpp"

namespace whowins::inputs {
namespace {

constexpr UInt kEverything = ~UInt{0};

// Each step walks its whole box again, so steps grow with the box. All rows stop at the same magnitudes.
UInt step_at_least(UInt wanted) {
  UInt step = 0;
  while (step < wanted) step += 1 + step / 8;
  return step;
}

}  // namespace

std::optional<MadeInput> SizeOrder::next(InputMaker& maker, const game::Case* before) {
  if (is_finished()) return std::nullopt;
  if (!walk_) {
    const auto cost = [](const Row& row) { return row.has_more ? row.cost : kEverything; };
    current_ = static_cast<std::size_t>(std::ranges::min_element(rows_, {}, cost) - rows_.begin());
    walk_.emplace(Box{rows_[current_].length, rows_[current_].next});
    rows_[current_].cost = 0;
  }
  if (!walk_->advance()) {
    finish_step();
    return std::nullopt;
  }
  Row& row = rows_[current_];
  constexpr UInt kCostOfAnAttempt = 100;
  row.cost += kCostOfAnAttempt;
  std::optional<MadeInput> input = maker.make(*walk_, InputMaker::kFewValues, before);
  if (!input || (current_ > 0 && input->length <= rows_[current_ - 1].length) || input->magnitude <= row.done)
    return std::nullopt;
  ++row.inputs;
  return input;
}

void SizeOrder::report(UInt steps, bool skipped) {
  rows_[current_].cost += steps;
  rows_[current_].is_spoilt |= skipped;
}

void SizeOrder::finish_step() {
  const std::optional<UInt> next_magnitude = walk_.value().next_magnitude();
  const std::optional<UInt> next_length = walk_.value().next_length();
  walk_.reset();
  Row& row = rows_[current_];
  row.done = row.next;
  row.has_more = next_magnitude.has_value();
  row.has_longer = next_length.has_value();
  ++row.steps;
  if (!row.is_spoilt) row.history.emplace_back(row.has_more ? row.next : kEverything, row.inputs);
  row.next = step_at_least(next_magnitude.value_or(0));
  // A longer row costs more than this one did, so it waits until this one has got somewhere.
  if (current_ + 1 == rows_.size() && next_length && (!row.has_more || row.inputs > 1 || row.steps > 8)) {
    rows_.push_back({.length = *next_length, .cost = row.cost});
  }
}

SizeOrder::Coverage SizeOrder::coverage() const {
  Coverage best;
  UInt magnitude = kEverything;
  for (std::size_t last = 0; last < rows_.size() && !rows_[last].history.empty(); ++last) {
    magnitude = std::min(magnitude, rows_[last].history.back().first);
    UInt inputs = 0;
    for (const Row& row : std::span(rows_).first(last + 1)) {
      // A row that is complete may have ended below this magnitude, or at a step above it.
      const auto beyond = std::ranges::find_if(row.history, [&](const auto& step) { return step.first > magnitude; });
      const bool ended_below = beyond != row.history.end() && beyond->first == kEverything && row.done <= magnitude;
      inputs += ended_below ? beyond->second : beyond == row.history.begin() ? 0 : (beyond - 1)->second;
    }
    if (inputs < best.inputs) continue;
    best = {inputs, rows_[last].has_longer ? std::optional(rows_[last].length) : std::nullopt,
            magnitude == kEverything ? std::nullopt : std::optional(magnitude)};
  }
  return best;
}

}  // namespace whowins::inputs
