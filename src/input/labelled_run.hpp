#pragma once

#include <optional>

#include "input/scanner.hpp"

namespace whowins::input {

/// Follows the values after a label that is not the name of the first. If they run on from a size into its list, as in
/// `piles = 2, 5, 3`, the label may be that of a list or matrix without its sizes, and so the input is ambiguous.
class LabelledRun {
 public:
  void start(const Label& label) { run_ = Run{label}; }
  void end() { run_.reset(); }

  /// Goes on to the value at which the scanner stands, which is `depth` repetitions deep. Ends the run if the value is
  /// not part of it, and throws if it shows the input to be ambiguous.
  void add(Scanner& scanner, const Field& field, bool is_word, int depth);

 private:
  struct Run {
    Label label;
    std::size_t values = 0;
    std::optional<std::size_t> values_in_first_line;
    std::optional<int> depth_of_size;
  };

  std::optional<Run> run_;
};

}  // namespace whowins::input
