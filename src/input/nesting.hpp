#pragma once

#include <algorithm>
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
  void begin_case() {
    depth_ = 1;
    next_item();
  }
  void begin_repetition() { ++depth_; }
  void next_item() {
    gap_ = std::min(gap_, 2 * depth_ - 1);
    if (!open_.empty()) measure_item();
  }
  /// Returns false if the repetition had no value.
  bool end_repetition() {
    --depth_;
    const bool has_values = gap_ > 2 * depth_;
    gap_ = std::min(gap_, 2 * depth_);
    return has_values;
  }
  void end_input() { gap_ = 0; }
  /// How many repetitions are open: 1 at the top of a case.
  [[nodiscard]] int depth() const { return depth_; }
  /// Whether the next value is the first of an item of the innermost repetition.
  [[nodiscard]] bool starts_an_item() const { return gap_ < 2 * depth_; }

  void open_bracket(const Place& place);
  void close_bracket();
  /// The innermost bracket has a label inside, so its parts need not have brackets of their own.
  void note_label();

  /// The value that comes next. A bare size is one that has no label.
  enum class Value { number, bare_size, word, cell };
  void add(Value value, std::uint64_t count = 1);
  /// All the values of the innermost repetition.
  void add_list(Value value, std::uint64_t count);
  /// A value that no bracket is around or next to.
  void add_plain() { gap_ = 2 * depth_; }

  /// Throws if a bracket that has closed since the last value does not fit. It is known only now what follows it.
  void check_closed(const Scanner& scanner);

 private:
  static constexpr int kNoGap = 1 << 30;

  struct Bracket {
    Place place;
    std::uint64_t first_value = 0;
    std::uint64_t values = 0;  // once it is closed
    int gap_before = 0;
    int loosest = kNoGap;  // of the gaps between its own items
    int tightest = 0;      // likewise
    int deepest = 0;       // the deepest repetition that has a value right inside it
    bool is_nested = false;
    bool has_labels = false;
    bool has_lists = false;
    bool has_words = false;
    bool has_bare_size = false;
    bool has_only_cells = true;
  };

  void measure_item();
  [[nodiscard]] bool fits(const Bracket& bracket) const;
  void check_sizes(const Bracket& bracket, const Scanner& scanner);

  int depth_ = 0;
  int gap_ = 0;  // the loosest level since the last value
  std::vector<Bracket> open_;
  std::vector<Bracket> closed_;
  std::optional<Bracket> header_;  // the last to close, if it holds sizes and no list

  // Only values inside brackets are counted, and only for messages.
  std::uint64_t values_ = 0;
  std::uint64_t item_start_ = 0;
  std::uint64_t item_size_ = 0;
};

}  // namespace whowins::input
