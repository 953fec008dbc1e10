#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "inputs/inputs.hpp"

namespace whowins::oracle {

/// Enough steps for a known solution to answer an input at a judge's full limits. They take about a second.
inline constexpr UInt kStepsForAClaim = 100'000'000;

/// An input with its right answer.
struct Sample {
  inputs::MadeInput input;
  game::Answer right;
  /// If this is false, the answer is that of the known solution.
  bool is_searched = true;
  /// This is false for an input that may have been given before, and so must not be counted again.
  bool is_counted = true;
  /// Whether the input was given before, with the answer of the known solution.
  bool was_claimed = false;
  bool was_in_a_slow_run = false;
  /// Whether it was aimed or is large, so that much smaller inputs may not have been tried yet.
  bool is_far = false;
  /// If this is false, nothing could answer it. It can then still show a crash, or a solution that is too slow.
  bool is_answered = true;
};

inline Sample unanswered(inputs::MadeInput input) {
  return {.input = std::move(input), .is_searched = false, .is_counted = false, .is_far = true, .is_answered = false};
}

/// Answers an input without search, within a number of steps.
using QuickSolution = std::function<std::optional<Sample>(inputs::MadeInput, UInt steps)>;

/// Replays a tape and answers the input. It gives nothing if that is invalid or too hard, or the effort is spent.
using Trial = std::function<std::optional<Sample>(const inputs::Tape&)>;

/// The cases of one file in their order, where a sample may come more than once.
using CaseOrder = std::vector<const Sample*>;

inline CaseOrder each_once(std::span<const Sample> samples) {
  CaseOrder cases;
  for (const Sample& sample : samples) cases.push_back(&sample);
  return cases;
}

/// How many numbers and letters the cases have in all.
inline UInt values_in(std::span<const Sample* const> cases) {
  UInt values = 0;
  for (const Sample* sample : cases) values += sample->input.values;
  return values;
}

}  // namespace whowins::oracle
