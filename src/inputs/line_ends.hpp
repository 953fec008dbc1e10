// Where a judge ends the lines of an input, as a sample shows it.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "game/rules.hpp"
#include "input/source.hpp"

namespace whowins::inputs {

/// Each number counts line ends: 0 stands for a space, and 2 for an empty line. What a sample does not show is left
/// out.
struct LineEnds {
  /// The place between two reads, by their fields. The loops that end there tell the end of a row from its middle.
  struct Gap {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    UInt loops_ended = 0;

    auto operator<=>(const Gap& other) const = default;
  };

  /// How many of the numbers of one read share a line: the value of an earlier field, or else `count`, or all if that
  /// is 0.
  struct Row {
    std::optional<std::uint32_t> field;
    UInt count = 0;
  };

  std::map<Gap, UInt> gaps;
  std::map<std::uint32_t, Row> rows;
  UInt after_the_count = 1;
  UInt between_cases = 1;
};

/// Throws an `Error` of the kind `input` if the sample is no valid input, or ends its lines in no regular way.
LineEnds learn_line_ends(game::Rules& rules, input::Source& sample, Budget& budget);

}  // namespace whowins::inputs
