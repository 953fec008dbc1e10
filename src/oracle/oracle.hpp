#pragma once

#include "inputs/inputs.hpp"
#include "inputs/skipped.hpp"
#include "solve/search/solve_cases.hpp"

namespace whowins::analysis {

using namespace inputs;

/// An input with its right answer.
struct Sample {
  MadeInput input;
  game::Answer right;
  bool is_searched = true;   // or else the answer is the claim's
  bool is_counted = true;    // false if it may have been given before
  bool was_claimed = false;  // it was given before, with the answer of the claim
  bool was_in_a_slow_run = false;
};

/// Makes inputs and answers them, each within a number of steps, so that no input can eat the budget.
class Oracle {
 public:
  /// After `time` it `is_late`, which is no error. `options.timeout` is not used.
  Oracle(const search::Setup& setup, const Options& options, std::optional<Seconds> time);

  /// An input of any size, up to `most_values`.
  std::optional<MadeInput> make(Chooser& chooser) { return maker_.make(chooser, most_values()); }
  /// As many as an input may have, unless the memory limit cannot hold the copies that a check makes of it.
  [[nodiscard]] UInt most_values() const;

  /// Nothing if it takes more steps than these, or overflows. Any other fault in the rules is thrown, with the input.
  std::optional<game::Answer> by_search(const MadeInput& input, UInt steps);
  /// The error of the last search, if that overflowed.
  [[nodiscard]] const std::optional<Error>& overflow() const { return overflow_; }
  /// Nothing if it takes more steps than these. A fault is thrown as it is.
  std::optional<game::Answer> by_claim(const game::Case& entered, UInt steps);
  /// By search, or else by the claim if that is trusted. A claim that differs from the search loses that trust.
  std::optional<Sample> answer(MadeInput input, UInt search_steps);

  /// Gives the search a longer try at a sample that the claim has answered. False if the claim is not to be trusted.
  bool confirm(Sample& sample);

  /// Makes the sample the case after these in one file, with the answer that it has there. False, with the sample as it
  /// was, if it is not valid there or cannot be answered.
  bool place(Sample& sample, std::span<const Sample> before);

  /// The text of an input file with these cases.
  std::string file_of(std::span<const Sample> samples);
  /// Whether a file can hold more than one case.
  [[nodiscard]] bool takes_many_cases() const { return traits().format != input::CaseFormat::single; }
  /// Whether a case may have another answer after others than it has alone.
  [[nodiscard]] bool earlier_cases_matter() const {
    return takes_many_cases() && (traits().numbers_its_cases || traits().carries_constants);
  }

  [[nodiscard]] bool is_late() const { return is_past(1); }
  /// Whether this share of the time is spent.
  [[nodiscard]] bool is_past(double share) const { return time_ && budget_.elapsed() >= share * *time_; }
  [[nodiscard]] Seconds time_left() const { return time_.value_or(Seconds()) - budget_.elapsed(); }
  /// From now on it is late only after this much more time.
  void extend(Seconds time);

  [[nodiscard]] const game::Traits& traits() const { return worker_.rules->traits(); }
  [[nodiscard]] bool has_known_solution() const { return worker_.has_known_solution(); }
  [[nodiscard]] UInt steps() const { return worker_.meter.steps(); }
  [[nodiscard]] search::Worker& worker() { return worker_; }
  [[nodiscard]] InputMaker& maker() { return maker_; }
  [[nodiscard]] Budget& budget() { return budget_; }

  /// Whether `answer` may turn to the claim.
  bool trusts_claim = false;

 private:
  std::string find_end_mark(const game::Case* before);
  std::string end_mark(std::span<const Sample> samples);

  std::optional<Seconds> time_;
  Budget budget_;
  search::Worker worker_;
  InputMaker maker_;
  std::optional<Error> overflow_;
  std::optional<std::string> end_mark_;
};

/// The output that a judge expects for these cases.
std::string answers_of(std::span<const Sample> samples);

/// Enough for a claim at a judge's full limits.
inline constexpr UInt kStepsForAClaim = 100'000'000;

}  // namespace whowins::analysis
