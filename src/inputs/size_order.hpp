#pragma once

#include <optional>
#include <vector>

#include "inputs/box.hpp"

namespace whowins::inputs {

/// Gives every valid input once, small ones first.
///
/// A fixed box misses real mistakes, some of which need long inputs and some large values. So each length is a row that
/// grows in magnitude at its own pace, one pass at a time, and the row whose last pass was cheapest makes the next.
class SizeOrder {
 public:
  /// A box in which every input has been given and none was skipped.
  struct FilledBox {
    UInt inputs = 0;
    std::optional<UInt> length;     ///< Empty where no valid input is longer.
    std::optional<UInt> magnitude;  ///< Empty where no valid input has larger numbers.
  };

  /// Makes one attempt, which need not give an input.
  std::optional<MadeInput> next(InputMaker& maker, const game::Case* before = nullptr);
  /// Adds what the caller spent on the last input to the cost of its row.
  void charge(UInt steps) { rows_[current_].cost += steps; }
  /// The last input could not be used, so no filled box may hold it.
  void skip_last() { rows_[current_].has_gap = true; }

  [[nodiscard]] bool is_finished() const;
  /// Whether the last attempt only ended a pass, and asked the maker for nothing.
  [[nodiscard]] bool is_between_passes() const { return !walk_; }
  /// The filled box with the most inputs.
  [[nodiscard]] FilledBox filled_box() const;

 private:
  // How far a row had come at the end of a pass.
  struct Milestone {
    UInt magnitude = 0;
    UInt inputs = 0;
  };

  // The inputs that are longer than those of the row before, and no longer than `length`.
  struct Row {
    UInt length = 0;
    std::optional<UInt> done_magnitude;  // all inputs up to this have been given
    UInt next_magnitude = 0;
    bool has_larger = true;   // the last pass kept out an input with larger numbers
    bool has_longer = false;  // the last pass kept out a longer input
    bool has_gap = false;     // an input was skipped
    UInt passes = 0;
    UInt cost = 0;  // in steps, of the last pass
    UInt inputs = 0;
    std::vector<Milestone> milestones;  // one for each pass before the first gap

    [[nodiscard]] UInt inputs_up_to(UInt magnitude) const;
  };

  void start_pass();
  void finish_pass();

  std::vector<Row> rows_{1};
  std::size_t current_ = 0;
  std::optional<BoxWalk> walk_;
};

}  // namespace whowins::inputs
