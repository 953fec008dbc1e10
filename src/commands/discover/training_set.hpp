#pragma once

#include "base/random.hpp"
#include "commands/discover/fit.hpp"
#include "commands/discover/measurer.hpp"

namespace whowins::discover {

/// The solved examples that formulas are fitted to: whole cases with their answers, or parts with their Grundy values.
class TrainingSet {
 public:
  TrainingSet(const lang::Program& program, const Extender& extend, analysis::Oracle& judge,
              std::span<const analysis::Sample> solved, bool of_parts, UInt seed);

  /// Makes room for an input that broke a formula. False if it cannot be learnt from.
  bool add(const analysis::Sample& sample, bool is_counterexample);
  std::optional<Formula> fit(int stage, int limit);
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }

 private:
  struct Example {
    std::vector<std::int32_t> measures;
    std::int32_t value = 0;
    bool is_counterexample = false;
  };

  std::optional<std::vector<Int>> values_of(const analysis::Sample& sample);

  analysis::Oracle& judge_;
  Vocabulary vocabulary_;
  Probe probe_;
  Rng rng_;
  bool relative_to_mover_ = false;
  bool answers_are_numbers_ = false;
  bool through_answer_ = false;
  std::map<std::string, std::int32_t> codes_;  // of answers that are texts
  std::vector<Example> examples_;
};

}  // namespace whowins::discover
