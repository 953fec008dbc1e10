#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <optional>
#include <vector>

#include "input/scanner.hpp"

namespace whowins::input {

/// Holds the brackets of an input to the structure in which the game reads it, so that no values are regrouped.
///
/// A game reads repetitions: of cases, of the passes of a loop, of the elements of a list. Each gap between two values
/// gets a level that says how closely they belong together. Between two items of a repetition that is `d` deep it is
/// `2d - 1`, and within one item it is `2d`. A bracket must not hold a gap that is looser than those at its two ends.
/// So it holds a whole repetition, or values of one item, but never the end of one item and the start of the next.
class Nesting {
 public:
  /// The cases are the outermost repetition, and a loop or list at the top of a case comes next.
  static constexpr int kDepthOfCases = 1;
  static constexpr int kDepthOfOuterLoop = 2;

  void begin_case() {
    depth_ = kDepthOfCases;
    next_item();
  }
  void begin_repetition() { ++depth_; }
  void next_item() {
    gap_ = std::min(gap_, between_items(depth_));
    if (!open_.empty()) measure_item();
  }
  /// Returns false if the repetition had no value.
  bool end_repetition() {
    assert(depth_ > 0);
    --depth_;
    const bool has_values = gap_ > within_item(depth_);
    gap_ = std::min(gap_, within_item(depth_));
    return has_values;
  }
  void end_input() { gap_ = within_item(0); }

  /// Counts the repetitions that are open.
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] bool is_in_loop() const { return depth_ > kDepthOfCases; }
  /// Says whether the next value is the first of an item of the innermost repetition.
  [[nodiscard]] bool starts_an_item() const { return gap_ < within_item(depth_); }

  void open_bracket(const Place& place);
  void close_bracket();
  /// Notes that the innermost bracket has a label inside, so that its parts need not have brackets of their own.
  void note_label();

  /// A bare size is one that has no label, and a cell is one of a run of values whose length the input does not give.
  enum class Value { number, bare_size, word, cell };
  /// Adds the value that comes next.
  void add(Value value, std::uint64_t count = 1);
  /// Adds all the values of the innermost repetition.
  void add_list(Value value, std::uint64_t count);
  /// Adds a value that no bracket is around or next to.
  void add_plain() { gap_ = within_item(depth_); }

  /// Throws if a bracket that has closed since the last value does not fit. It is known only now what follows it.
  void check_closed(const Scanner& scanner);

 private:
  // These turn a depth into the level of a gap, and back. A lower level is a looser gap.
  static constexpr int between_items(int depth) { return 2 * depth - 1; }
  static constexpr int within_item(int depth) { return 2 * depth; }
  static constexpr int depth_of(int level) { return (level + 1) / 2; }
  static constexpr bool is_between_items(int level) { return level % 2 == 1; }

  // This is tighter than any real level.
  static constexpr int kNoGap = 1 << 30;

  struct Bracket {
    Place place;
    std::uint64_t first_value = 0;
    std::uint64_t values = 0;  // This is known once it is closed.
    int gap_before = 0;
    // These are the extremes among the gaps between its own items.
    int loosest = kNoGap;
    int tightest = 0;
    // This is the deepest repetition that has a value right inside it.
    int deepest = 0;
    bool is_nested = false;
    bool has_labels = false;
    bool has_lists = false;
    bool has_words = false;
    bool has_bare_size = false;
    bool has_only_cells = true;
  };

  [[nodiscard]] bool is_between_cases() const { return gap_ <= between_items(kDepthOfCases); }
  void measure_item();
  [[nodiscard]] bool fits(const Bracket& bracket) const;
  void check_sizes(const Bracket& bracket, const Scanner& scanner);

  int depth_ = 0;
  int gap_ = 0;  // This is the loosest level since the last value.
  std::vector<Bracket> open_;
  std::vector<Bracket> closed_;
  std::optional<Bracket> header_;  // This is the last to close, if it holds sizes and no list.

  // Only values inside brackets are counted, and only for messages.
  std::uint64_t values_ = 0;
  std::uint64_t item_start_ = 0;
  std::uint64_t item_size_ = 0;
};

}  // namespace whowins::input
