#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "commands/discover/fit.hpp"
#include "commands/discover/measurer.hpp"
#include "oracle/testbed.hpp"

namespace whowins::commands::discover {

/// The solved examples that formulas are fitted to: whole cases with their answers, or parts with their Grundy values.
class TrainingSet {
 public:
  /// Starts with a varied choice of the solved inputs.
  TrainingSet(const lang::Program& program, oracle::Testbed& testbed, std::span<const oracle::Sample> solved, Unit unit,
              UInt seed);

  /// Makes room for an input that broke a formula. Returns false if nothing new can be learnt from it.
  bool add_counterexample(const oracle::Sample& sample) { return add(sample, true); }

  /// Finds a formula that is right on all the examples and costs less than `limit`.
  std::optional<Formula> fit(Effort effort, int limit);
  [[nodiscard]] const MeasureSet& measures() const { return measures_; }

 private:
  // What a formula is to predict.
  enum class Goal {
    nothing,            // The answers cannot be learnt from first cases.
    grundy_value,       // It gives the value of one part.
    winner,             // It gives ALICE, BOB or DRAW.
    winner_from_mover,  // It says whether the mover wins, in a game where either player may start.
    winner_for_answer,  // It gives the winner to the rules' `answer`, which words it.
    number,             // It gives the answer itself, which is always a number.
    text,               // It gives the answer itself, which is one of a few texts.
  };

  struct Example {
    std::vector<std::int32_t> measures;
    std::int32_t value = 0;
    bool is_counterexample = false;
  };

  static Goal goal_for(const lang::Program& program, const game::Traits& traits, std::span<const oracle::Sample> solved,
                       Unit unit);
  void add_varied(std::span<const oracle::Sample> solved);
  bool add(const oracle::Sample& sample, bool is_counterexample);
  void keep(Example example);
  std::optional<std::vector<Int>> values_of(const oracle::Sample& sample);
  [[nodiscard]] Target::Names names_of_values() const;

  oracle::Testbed& testbed_;
  MeasureSet measures_;
  Measurer measurer_;
  Goal goal_;
  Rng rng_;
  std::map<std::string, std::int32_t> text_numbers_;  // the value that stands for each text, for `Goal::text`
  std::vector<Example> examples_;
};

}  // namespace whowins::commands::discover
