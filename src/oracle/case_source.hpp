#pragma once

#include <array>
#include <unordered_set>

#include "inputs/random_chooser.hpp"
#include "inputs/size_order.hpp"
#include "oracle/oracle.hpp"

namespace whowins::analysis {

/// An endless, seeded mix of inputs that the search can answer: all small ones in order, random ones of every shape,
/// and mutations of those with a rare outcome. Effort is counted in steps, so one seed gives one sequence on any
/// machine.
class CaseSource {
 public:
  /// `steps_to_use` is what it costs the caller to try an input. The dearer that is, the more rare outcomes are
  /// favoured.
  CaseSource(Oracle& judge, UInt seed, UInt steps_to_use = 0)
      : judge_(judge), rng_(seed), steps_to_use_(steps_to_use) {}

  /// One attempt, which need not give a sample.
  std::optional<Sample> next();
  /// One attempt at an input past the reach of search, up to the limits of the rules, answered by a trusted claim.
  std::optional<Sample> next_large(bool at_the_limits);

  /// One attempt to go on in order of size, with only the inputs that are smaller than this one.
  std::optional<Sample> next_smaller(const MadeInput& input) { return next_in_order(&input); }

  /// The caller could not use the last sample after all.
  void skip_last();

  /// Whether no valid input is left that could be given, and whether all of them have been.
  [[nodiscard]] bool is_finished() const { return order_.is_finished() && too_hard_.empty() && !leaves_some_out_; }
  [[nodiscard]] bool gave_all() const { return is_finished() && overflows_.overflowed == 0; }
  /// Then other inputs may be valid later in a file, or mean something else there.
  [[nodiscard]] bool carries_constants() const {
    return judge_.takes_many_cases() && judge_.traits().carries_constants;
  }
  [[nodiscard]] const SizeOrder& order() const { return order_; }
  [[nodiscard]] Skipped skipped() const { return {too_hard_.size(), overflows_.overflowed, overflows_.first_overflow}; }
  /// Whether the last sample came in order of size.
  [[nodiscard]] bool was_in_order() const { return in_order_; }
  /// What the search of one input may take by now.
  [[nodiscard]] UInt allowance() const;

 private:
  static constexpr std::size_t kBuckets = 24;
  // Long and small, short and large, and some between.
  static constexpr std::array<Scale, 6> kShapes{
      {{8, 12}, {400, 7}, {120, 3}, {3, kAnyMagnitude}, {16, 1000}, {60, 100}}};
  static constexpr std::size_t kMutators = 2;
  struct Record {
    UInt solved = 0;
    UInt too_hard = 0;
  };

  std::optional<Sample> next_in_order(const MadeInput* larger = nullptr);
  void charge(UInt steps);
  std::optional<Sample> next_random();
  std::optional<MadeInput> draw();
  Record& record_of(const MadeInput& input);
  bool looks_too_hard(const MadeInput& input);
  bool can_remember();
  bool is_new(const MadeInput& input);
  void note_overflow(std::size_t hash, const std::optional<Error>& error);
  void note_overflow_in_start();
  std::optional<Sample> answer(MadeInput input, UInt search_steps);
  void remember(const Sample& sample);

  Oracle& judge_;
  Rng rng_;
  UInt steps_to_use_;
  SizeOrder order_;
  bool in_order_ = true;
  UInt order_steps_ = 0;
  UInt random_steps_ = 0;
  std::array<UInt, kShapes.size() + kMutators> way_steps_{};  // what each way to draw an input has cost
  std::size_t way_ = 0;
  UInt steps_charged_ = judge_.steps();
  bool leaves_some_out_ = false;  // the order lists a tree in few of its ways, and no input that is too large to make
  std::size_t last_ = 0;          // the hash of the last text
  std::unordered_set<std::size_t> too_hard_;
  std::unordered_set<std::size_t> overflowed_;
  Skipped overflows_;
  bool has_stopped_remembering_ = false;
  std::unordered_set<std::size_t> seen_large_;
  std::unordered_set<std::size_t> seen_;                          // hashes of texts
  std::array<std::array<Record, kBuckets>, kBuckets> records_{};  // by length and by magnitude
  std::array<UInt, 3> outcomes_{};
  std::array<std::vector<Tape>, 3> kept_;  // for mutation, by winner
};

}  // namespace whowins::analysis
