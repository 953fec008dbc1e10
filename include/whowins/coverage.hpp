// What was tried on a solution or a formula, in numbers. Members may be added at the end of each struct.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <whowins/error.hpp>

namespace whowins {

/// A number of inputs, and bounds that all of them keep to.
struct InputRange {
  std::uint64_t count = 0;
  /// No list or word is longer, and no graph has more vertices or edges.
  std::optional<std::uint64_t> length;
  /// No other number is further from 0, and no word uses more than this many letters of its alphabet.
  std::optional<std::uint64_t> magnitude;
};

/// The inputs that were made but had no right answer to compare with.
struct SkippedInputs {
  std::uint64_t too_hard = 0;    ///< The search could not finish them.
  std::uint64_t overflowed = 0;  ///< An int in the rules passed 64 bits.
  Location first_overflow;       ///< Where in the rules that first happened, if any input overflowed.
};

/// The files that use up a judge's limits on cases and sums.
struct FilesAtTheLimits {
  std::uint64_t count = 0;
  /// Of those, how many had a case with no known answer, and so could show only a crash or a run that is too slow.
  std::uint64_t unanswered = 0;
  std::uint64_t cases = 0;   ///< The most that one of them had.
  std::uint64_t values = 0;  ///< Likewise.
};

struct Coverage {
  /// Every valid input within these bounds was compared with exact search. A bound is empty where no valid input is
  /// beyond it, so if both are empty and the count is not 0, there is no other valid input.
  InputRange exhaustive;
  /// All the inputs that were compared with exact search, the exhaustive ones among them.
  InputRange searched;
  /// The inputs past the reach of search that were compared with the game's known solution.
  InputRange by_known_solution;
  SkippedInputs skipped;
  /// The inputs that shared a run which passed the time limit, and that there was no time to run again.
  std::uint64_t not_compared = 0;
  /// The highest number that a case had in its file. It passes 1 only in a game where earlier cases matter.
  std::uint64_t last_case = 0;

  // These say what the inputs are made of, and so what the bounds mean.

  bool has_numbers = false;    ///< They have numbers other than lengths and the ends of edges.
  bool has_negatives = false;  ///< Some of those may be below 0.
  std::uint64_t alphabet = 0;  ///< The most letters, or words, that one read chooses from.
  /// They have trees. The exhaustive inputs hold every shape of tree, but only numbered outwards from vertex 1.
  bool has_trees = false;
  /// The rules keep a constant from case to case. The exhaustive inputs are those that a file can start with.
  bool carries_constants = false;

  /// The inputs on which a claim agreed with its own answers after their moves. One may be counted twice.
  InputRange self_consistent = {};
  FilesAtTheLimits at_the_limits = {};
};

/// These put the numbers into sentences. The second gives "" if nothing was skipped.
[[nodiscard]] std::string describe(const Coverage& coverage);
[[nodiscard]] std::string describe(const SkippedInputs& skipped);

}  // namespace whowins
