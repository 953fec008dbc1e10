#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <unordered_set>

#include "inputs/aimed_inputs.hpp"
#include "inputs/size_order.hpp"
#include "inputs/skipped.hpp"
#include "oracle/difficulty_map.hpp"
#include "oracle/hard_inputs.hpp"
#include "oracle/large_inputs.hpp"
#include "oracle/outcomes.hpp"
#include "oracle/testbed.hpp"

namespace whowins::oracle {

/// Stands for the text of an input where millions must be remembered. With 64 bits, the odds that any two of four
/// million are taken for one are below one in a million.
using Fingerprint = std::uint64_t;
Fingerprint fingerprint_of(std::string_view text);

/// An endless, seeded mix of inputs that the search can answer: all small ones in order, random ones of every shape,
/// mutations of those with a rare outcome, and aimed ones, a few of which get a long search. Effort is counted in
/// steps, so one seed gives one sequence on any machine.
class CaseSource {
 public:
  /// `steps_to_use` is what it costs the caller to try an input. The dearer that is, the more rare outcomes are
  /// favoured.
  CaseSource(Testbed& testbed, UInt seed, UInt steps_to_use = 0);

  // Each of these makes one attempt, which need not give a sample.

  std::optional<Sample> next();
  /// Gives the next of the `LargeInputs`, with up to this many values. It needs a trusted known solution.
  std::optional<Sample> next_large(UInt most_values);
  /// Goes on in order of size, with only the inputs that are smaller than this one.
  std::optional<Sample> next_smaller(const inputs::MadeInput& input);

  /// The steps since the last attempt had nothing to do with it, and go on no input's account.
  void forgive_steps() { steps_charged_ = testbed_.steps(); }
  /// The caller could not use the last sample after all, so it counts as too hard.
  void skip_last();

  /// If this is set, and the search has solved inputs of `InputMaker::kFewValues` or so, it also gets far longer ones.
  bool allows_long_inputs = false;

  /// Whether no valid input is left that could be given.
  [[nodiscard]] bool is_finished() const { return order_.is_finished() && too_hard_.empty() && !leaves_some_out_; }
  /// Whether every valid input has been given.
  [[nodiscard]] bool gave_all() const { return is_finished() && overflows_.overflowed == 0; }
  /// If the rules keep a constant from case to case, other inputs may be valid later in a file, or mean something else.
  [[nodiscard]] bool carries_constants() const {
    return testbed_.files().takes_many_cases() && testbed_.traits().carries_constants;
  }
  [[nodiscard]] const inputs::SizeOrder& order() const { return order_; }
  [[nodiscard]] inputs::Skipped skipped() const {
    return {too_hard_.size(), overflows_.overflowed, overflows_.first_overflow};
  }
  /// Whether the last sample came in order of size.
  [[nodiscard]] bool was_in_order() const { return origin_ == Origin::order; }
  /// How many steps the search of one input may take by now.
  [[nodiscard]] UInt allowance() const;

 private:
  // Random inputs are drawn at these scales: small, long with small values, short with large ones, and some between.
  static constexpr std::array<inputs::Scale, 6> kScales{
      {{8, 12}, {400, 7}, {120, 3}, {3, kAnyMagnitude}, {16, 1000}, {60, 100}}};
  // Each scale is one strategy, and all get the same effort. Mutation and aiming count as several.
  static constexpr std::size_t kFirstMutating = kScales.size();
  static constexpr std::size_t kFirstAiming = kFirstMutating + 2;
  static constexpr std::size_t kStrategies = kFirstAiming + 3;

  enum class Origin { order, random, long_search };

  Origin choose_origin();
  std::optional<Sample> next_in_order(const inputs::MadeInput* larger = nullptr);
  std::optional<Sample> next_random();
  std::optional<Sample> glance_at(const inputs::MadeInput& input);
  std::optional<Sample> next_by_long_search();
  std::optional<inputs::MadeInput> draw();
  std::optional<inputs::MadeInput> draw_long(UInt search_steps);
  [[nodiscard]] bool tries_long_inputs() const;
  std::optional<Sample> answer(inputs::MadeInput input, UInt search_steps);
  void charge(UInt steps);

  bool can_remember();
  bool mark_as_seen(const inputs::MadeInput& input);
  void note_overflow(Fingerprint input, const std::optional<Error>& error);
  void note_overflow_in_start();

  Testbed& testbed_;
  Rng rng_;
  UInt steps_to_use_;
  inputs::SizeOrder order_;
  inputs::AimedInputs aimed_;
  LargeInputs large_;
  DifficultyMap difficulty_;
  HardInputs hard_;
  Outcomes outcomes_;

  // These say what made the last attempt, and what each source of inputs has cost in steps.
  Origin origin_ = Origin::order;
  std::size_t strategy_ = 0;
  UInt order_steps_ = 0;
  UInt random_steps_ = 0;
  UInt long_search_steps_ = 0;
  UInt long_searches_failed_ = 0;  // in a row
  UInt most_values_searched_ = 0;
  std::array<UInt, kStrategies> strategy_steps_{};
  UInt steps_charged_;

  // These keep any input from being given, or counted, twice.
  Fingerprint last_ = 0;
  std::unordered_set<Fingerprint> seen_;
  std::unordered_set<Fingerprint> seen_large_;
  std::unordered_set<Fingerprint> too_hard_;
  std::unordered_set<Fingerprint> overflowed_;
  bool has_stopped_remembering_ = false;

  inputs::Skipped overflows_;
  // The order lists a tree in few of its numberings, and no input that is too large to make.
  bool leaves_some_out_ = false;
};

}  // namespace whowins::oracle
