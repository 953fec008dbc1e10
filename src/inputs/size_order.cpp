#include "inputs/size_order.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <span>

namespace whowins::inputs {
namespace {

// The magnitude of a row that has given all its inputs.
constexpr UInt kEverything = std::numeric_limits<UInt>::max();

// Each pass walks its whole box again, so the magnitude grows by an eighth at a time, which keeps the total work
// linear. All rows stop at the same magnitudes, so that together they fill a box.
UInt stop_at_or_above(UInt wanted) {
  UInt stop = 0;
  while (stop < wanted) stop += 1 + stop / 8;
  return stop;
}

}  // namespace

bool SizeOrder::is_finished() const { return !walk_ && std::ranges::none_of(rows_, &Row::has_larger); }

std::optional<MadeInput> SizeOrder::next(InputMaker& maker, const game::Case* before) {
  // An attempt that gives no input must cost something too, or a row of invalid inputs would always go first.
  constexpr UInt kCostOfAnAttempt = 100;

  if (is_finished()) return std::nullopt;
  if (!walk_) start_pass();
  if (!walk_->advance()) {
    finish_pass();
    return std::nullopt;
  }

  Row& row = rows_[current_];
  row.cost += kCostOfAnAttempt;
  std::optional<MadeInput> input = maker.make(*walk_, InputMaker::kFewValues, before);
  if (!input) return std::nullopt;

  const bool is_of_a_shorter_row = current_ > 0 && input->length <= rows_[current_ - 1].length;
  const bool is_of_an_earlier_pass = input->magnitude <= row.done_magnitude;
  if (is_of_a_shorter_row || is_of_an_earlier_pass) return std::nullopt;
  ++row.inputs;
  return input;
}

void SizeOrder::start_pass() {
  const auto cost = [](const Row& row) { return row.has_larger ? row.cost : kEverything; };
  current_ = static_cast<std::size_t>(std::ranges::min_element(rows_, {}, cost) - rows_.begin());

  Row& row = rows_[current_];
  walk_.emplace(Box{row.length, row.next_magnitude});
  row.cost = 0;
}

void SizeOrder::finish_pass() {
  assert(walk_);
  const std::optional<UInt> next_magnitude = walk_->next_magnitude();
  const std::optional<UInt> next_length = walk_->next_length();
  walk_.reset();

  Row& row = rows_[current_];
  row.done_magnitude = row.next_magnitude;
  row.next_magnitude = stop_at_or_above(next_magnitude.value_or(0));
  row.has_larger = next_magnitude.has_value();
  row.has_longer = next_length.has_value();
  ++row.passes;
  if (!row.has_gap) row.milestones.push_back({row.has_larger ? *row.done_magnitude : kEverything, row.inputs});

  // A longer row costs more than this one did, so it waits until this one has got somewhere. It does not wait for
  // ever, because the rules may accept nothing of this length.
  constexpr UInt kMostBarrenPasses = 8;
  const bool has_got_somewhere = !row.has_larger || row.inputs > 1 || row.passes > kMostBarrenPasses;
  if (current_ + 1 == rows_.size() && next_length && has_got_somewhere) {
    rows_.push_back({.length = *next_length, .cost = row.cost});
  }
}

UInt SizeOrder::Row::inputs_up_to(UInt magnitude) const {
  const auto beyond = std::ranges::find_if(milestones, [&](const Milestone& one) { return one.magnitude > magnitude; });

  // A row that has given all its inputs may have ended below this magnitude, or at a stop above it.
  const bool ended_below =
      beyond != milestones.end() && beyond->magnitude == kEverything && done_magnitude <= magnitude;
  if (ended_below) return beyond->inputs;
  return beyond == milestones.begin() ? 0 : (beyond - 1)->inputs;
}

SizeOrder::FilledBox SizeOrder::filled_box() const {
  FilledBox best;
  UInt magnitude = kEverything;
  for (std::size_t last = 0; last < rows_.size() && !rows_[last].milestones.empty(); ++last) {
    magnitude = std::min(magnitude, rows_[last].milestones.back().magnitude);
    UInt inputs = 0;
    for (const Row& row : std::span(rows_).first(last + 1)) inputs += row.inputs_up_to(magnitude);
    if (inputs < best.inputs) continue;

    best = {.inputs = inputs};
    if (rows_[last].has_longer) best.length = rows_[last].length;
    if (magnitude != kEverything) best.magnitude = magnitude;
  }
  return best;
}

}  // namespace whowins::inputs
