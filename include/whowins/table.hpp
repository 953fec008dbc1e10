// The outcomes of a game's small inputs, in which a person may spot a pattern.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <whowins/error.hpp>
#include <whowins/game.hpp>
#include <whowins/options.hpp>
#include <whowins/value.hpp>
#include <whowins/winner.hpp>

namespace whowins {

/// Which inputs a table shows. Set members by name: more may be added at the end.
struct TableRequest {
  /// Both ends are included.
  struct Range {
    std::int64_t least = 0;
    std::int64_t most = 0;
  };

  /// These widen, narrow or fix variables of `start`, by name. A list's range bounds its elements, and a word's range
  /// bounds its length.
  std::map<std::string, Range> ranges;
  /// How many values a strip has, and each side of a grid, where no range says otherwise. Both must be positive.
  std::int64_t strip_length = 120;
  std::int64_t grid_side = 36;
};

/// What `tabulate` finds. More members may be added at the end of each struct.
struct OutcomeTable {
  /// What one call of a `read` built-in gave.
  struct Reading {
    /// This tells the reads in the rules apart. A read in a loop gives several readings with the same number.
    std::uint32_t field = 0;
    /// This names the variable that takes the value, if there is one.
    std::string name;
    Value value;
    /// A size is the length of something else.
    bool is_size = false;
  };

  /// One input and its outcome.
  struct Cell {
    /// This is the case in the judge's format, without a count of cases. Read it with `Cases::single`.
    std::string input;
    std::vector<Reading> readings;
    /// The cell has a coordinate for each of the table's axes.
    std::vector<std::int64_t> coordinates;
    Winner first_player = Winner::alice;
    /// This is empty, and so is `answer`, if the search could not finish or the rules overflowed.
    std::optional<Winner> winner;
    std::string answer;
  };

  /// The cells of a strip or a grid, in the order of their coordinates, or else those of one length.
  struct Group {
    std::uint64_t length = 0;
    /// No number in the group is further from 0, or no word uses more letters. It is empty if it leaves no input out.
    std::optional<std::uint64_t> magnitude;
    /// A group is cut short if there were too many inputs of its length, so that it has only the first.
    bool is_cut_short = false;
    std::vector<Cell> cells;
  };

  /// From the coordinate `start` on, a strip's answers repeat after `length`.
  struct Period {
    std::int64_t start = 0;
    std::int64_t length = 0;
  };

  /// A strip has one name and a grid two, and both have one group. Any other table has none, and a group for each
  /// length. There is always a group, and no group is empty.
  std::vector<std::string> axes;
  std::vector<Group> groups;
  /// A strip shows this period three times, over the last two thirds of its first known cells. It is not proved.
  std::optional<Period> apparent_period;

  /// If the inputs have no numbers to vary, a group's `magnitude` counts letters.
  bool counts_letters = false;
  /// If the rules have `answer`, an answer says more than who wins.
  bool has_own_answers = false;
  /// In groups by length, inputs that the rules' `canonical` makes equal share one cell.
  bool merges_equal_inputs = false;

  /// The search could not finish this many cells.
  std::uint64_t too_hard = 0;
  /// The rules overflowed on this many inputs. Those on which `start` did so have no cell.
  std::uint64_t overflowed = 0;
  std::optional<Diagnostic> first_overflow;
};

/// Makes small inputs by running the game's `start`, and solves each by search on one thread. Cells that are not solved
/// within `options.timeout` stay unknown. That is 1.2 seconds unless set, or 30 if the request has a range.
/// Throws `Error` if the request names no variable of `start`, or allows no input or more than a million.
[[nodiscard]] OutcomeTable tabulate(const Game& game, const TableRequest& request = {}, const Options& options = {});

}  // namespace whowins
