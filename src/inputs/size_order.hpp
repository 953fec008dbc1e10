#pragma once

#include "inputs/box.hpp"

namespace whowins::inputs {

/// Every valid input once, small ones first.
///
/// A fixed box misses real mistakes, some of which need long inputs and some large values. So each length is a row that
/// grows in magnitude at its own pace, and the row whose last step was cheapest takes the next.
class SizeOrder {
 public:
  /// The largest box in which every input has been given and none was skipped.
  struct Coverage {
    UInt inputs = 0;
    std::optional<UInt> length;     // nothing where no input is longer
    std::optional<UInt> magnitude;  // likewise
  };

  /// One attempt, which need not give an input.
  std::optional<MadeInput> next(InputMaker& maker, const game::Case* before = nullptr);
  /// What the last input cost, and whether it had to be skipped.
  void report(UInt steps, bool skipped);

  [[nodiscard]] bool is_finished() const { return !walk_ && std::ranges::none_of(rows_, &Row::has_more); }
  /// Whether the last attempt only ended a step, and asked the maker for nothing.
  [[nodiscard]] bool is_between_steps() const { return !walk_; }
  [[nodiscard]] Coverage coverage() const;

 private:
  struct Row {
    UInt length = 0;           // its inputs are longer than those of the row before, and no longer than this
    std::optional<UInt> done;  // the magnitude up to which all inputs were given
    UInt next = 0;
    bool has_more = true;
    bool has_longer = false;  // its last step kept out a longer input
    bool is_spoilt = false;
    UInt steps = 0;
    UInt cost = 0;
    UInt inputs = 0;
    /// For each step that skipped nothing: up to which magnitude it is complete, and the inputs so far.
    std::vector<std::pair<UInt, UInt>> history;
  };

  void finish_step();

  std::vector<Row> rows_{1};
  std::size_t current_ = 0;
  std::optional<BoxWalk> walk_;
};

}  // namespace whowins::inputs
