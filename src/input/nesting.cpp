#include "input/nesting.hpp"

#include <utility>

#include "base/text.hpp"

namespace whowins::input {

void Nesting::measure_item() {
  const std::uint64_t size = values_ - std::exchange(item_start_, values_);
  if (size > 1) item_size_ = size;
}

void Nesting::open_bracket(const Place& place) {
  if (open_.empty()) {
    item_start_ = values_;
  } else {
    open_.back().has_lists = true;
  }
  open_.push_back({.place = place, .first_value = values_, .is_nested = !open_.empty()});
}

void Nesting::close_bracket() {
  assert(!open_.empty());
  Bracket bracket = open_.back();
  open_.pop_back();
  bracket.values = values_ - bracket.first_value;
  if (bracket.values > 0) closed_.push_back(bracket);
}

void Nesting::note_label() {
  if (!open_.empty()) open_.back().has_labels = true;
}

void Nesting::add(Value value, std::uint64_t count) {
  // The gap lies before each bracket that has just opened, and inside the first that had opened earlier.
  auto bracket = open_.rbegin();
  for (; bracket != open_.rend() && bracket->first_value == values_; ++bracket) bracket->gap_before = gap_;
  if (bracket != open_.rend()) {
    bracket->loosest = std::min(bracket->loosest, gap_);
    bracket->tightest = std::max(bracket->tightest, gap_);
  }

  if (!open_.empty()) {
    Bracket& innermost = open_.back();
    innermost.deepest = std::max(innermost.deepest, depth_);
    innermost.has_words |= value == Value::word;
    innermost.has_bare_size |= value == Value::bare_size;
    innermost.has_only_cells &= value == Value::cell;
    values_ += count;
  }
  add_plain();
}

void Nesting::add_list(Value value, std::uint64_t count) {
  if (count > 0) add(value);
  if (count < 2) return;
  gap_ = between_items(depth_);
  add(value, count - 1);
}

bool Nesting::fits(const Bracket& bracket) const {
  if (bracket.loosest == kNoGap) return true;
  const bool holds_items = is_between_items(bracket.loosest);
  const int depth = depth_of(bracket.loosest);

  // Cells may come in rows, since no count in the input says otherwise. Any other repetition is bracketed whole.
  const bool is_row = bracket.has_only_cells && !bracket.has_lists && bracket.tightest == bracket.loosest;
  const int tightest_end = holds_items && !is_row ? within_item(depth - 1) : bracket.loosest;
  if (std::max(bracket.gap_before, gap_) > tightest_end) return false;

  // Pairs may be written flat, but a list must not run on from the values before it, nor pairs be merged into fours.
  return bracket.has_labels ||
         (bracket.deepest <= depth && (!bracket.has_lists || bracket.tightest == bracket.loosest));
}

// A first line may be bracketed, as in `[10, 3] [1, 3, 4]`, unless it could as well be a row or the whole list.
void Nesting::check_sizes(const Bracket& bracket, const Scanner& scanner) {
  const auto ambiguous = [&](const Bracket& header) {
    return scanner.error(header.place, "cannot tell whether this bracket holds sizes or a row of values",
                         "write the sizes before the list, outside its brackets");
  };

  const bool is_row = !bracket.is_nested && !bracket.has_lists && bracket.loosest >= within_item(kDepthOfOuterLoop);
  if (header_ && is_row && bracket.values == header_->values) throw ambiguous(*header_);
  header_.reset();

  if (!bracket.has_bare_size || bracket.has_lists || bracket.has_words || bracket.has_labels) return;
  if (bracket.is_nested || is_between_cases()) throw ambiguous(bracket);
  header_ = bracket;
}

void Nesting::check_closed(const Scanner& scanner) {
  for (const Bracket& bracket : closed_) {
    check_sizes(bracket, scanner);
    if (fits(bracket)) continue;

    const bool is_row =
        !bracket.has_lists && is_between_items(bracket.loosest) && item_size_ > 0 && item_size_ != bracket.values;
    throw scanner.error(bracket.place,
                        concat("this bracket holds ", counted(bracket.values, "value"),
                               is_row ? concat(", but the game reads them in groups of ", grouped(item_size_))
                                      : ", which the game does not read as one list, row or group"),
                        is_row ? "" : "a value before the list may be missing, or a size may be wrong");
  }
  closed_.clear();
  if (is_between_cases()) header_.reset();
}

}  // namespace whowins::input
