#pragma once

#include "analysis/inputs.hpp"
#include "search/solve_cases.hpp"

namespace whowins::analysis {

/// An input with its right answer.
struct Sample {
  MadeInput input;
  game::Answer right;
  bool is_searched = true;  // or else the answer is the claim's
};

/// Makes inputs and answers them, each within a number of steps, so that no input can eat the budget.
class Judge {
 public:
  /// After `time` it `is_late`, which is no error. `options.timeout` is not used.
  Judge(const game::RulesMaker& make_rules, const Options& options, std::optional<Seconds> time);

  /// Of any size.
  std::optional<MadeInput> make(Chooser& chooser) { return maker_.make(chooser, InputMaker::kMostValues); }
  /// Nothing if it takes more steps than these. A fault in the rules is thrown, with the input.
  std::optional<game::Answer> by_search(const MadeInput& input, Word steps);
  /// Likewise, but a fault is thrown as it is.
  std::optional<game::Answer> by_claim(const MadeInput& input, Word steps);
  /// By search, or else by the claim if that is trusted. A claim that differs from the search loses that trust.
  std::optional<Sample> answer(MadeInput input, Word search_steps);

  /// An answer may show the number of its case. False if it could not be worked out again for this one.
  bool renumber(Sample& sample, std::uint64_t number);

  /// The text of an input file with these cases.
  std::string file_of(std::span<const Sample> samples);
  /// Whether a file can hold more than one case.
  [[nodiscard]] bool takes_many_cases() const { return traits().format != input::CaseFormat::single; }

  [[nodiscard]] bool is_late() const { return is_past(1); }
  /// Whether this share of the time is spent.
  [[nodiscard]] bool is_past(double share) const { return time_ && budget_.elapsed() >= share * *time_; }
  [[nodiscard]] Seconds time_left() const { return time_.value_or(Seconds()) - budget_.elapsed(); }
  /// From now on it is late only after this much more time.
  void extend(Seconds time);

  [[nodiscard]] const game::Traits& traits() const { return worker_.rules->traits(); }
  [[nodiscard]] Word steps() const { return worker_.meter.steps(); }
  [[nodiscard]] search::Worker& worker() { return worker_; }
  [[nodiscard]] InputMaker& maker() { return maker_; }
  [[nodiscard]] Budget& budget() { return budget_; }

  /// Whether `answer` may turn to the claim.
  bool trusts_claim = false;

 private:
  const std::string& end_mark();

  std::optional<Seconds> time_;
  Budget budget_;
  search::Worker worker_;
  InputMaker maker_;
  std::optional<std::string> end_mark_;
};

/// The output that a judge expects for these cases.
std::string answers_of(std::span<const Sample> samples);

/// Enough for a claim at a judge's full limits.
inline constexpr Word kStepsForAClaim = 100'000'000;

}  // namespace whowins::analysis
