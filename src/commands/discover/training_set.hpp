#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "commands/discover/examiner.hpp"
#include "commands/discover/fit.hpp"
#include "commands/discover/probe.hpp"

namespace whowins::commands::discover {

/// The solved examples that formulas are fitted to: whole cases with their answers, or parts with their Grundy values.
class TrainingSet {
 public:
  /// Starts with a varied choice of the solved inputs.
  TrainingSet(const lang::Program& program, oracle::Testbed& testbed, std::span<const oracle::Sample> solved, View view,
              UInt seed);

  /// Makes room for an input that broke a formula. Returns false if nothing new can be learnt from it.
  bool add_counterexample(const oracle::Sample& sample) { return add(sample, true); }
  /// Makes another choice of the solved inputs, and keeps some of the counterexamples.
  void draw_again(std::span<const oracle::Sample> solved);

  /// Finds a formula that is right on all the examples. See `discover::fit`.
  std::optional<Formula> fit(const Effort& effort, int limit, Inputs inputs);
  [[nodiscard]] const SourceSet& sources() const { return sources_; }

 private:
  struct Example {
    Observation observation;
    Facts facts;
    bool is_counterexample = false;
  };

  void add_varied(std::span<const oracle::Sample> solved);
  bool add(const oracle::Sample& sample, bool is_counterexample);
  void keep(Example example);

  oracle::Testbed& testbed_;
  SourceSet sources_;
  Probe probe_;
  Examiner examiner_;
  Rng rng_;
  std::vector<Example> examples_;
  bool is_ambiguous_ = false;  // two examples that look alike have different answers, so no formula can fit
};

}  // namespace whowins::commands::discover
