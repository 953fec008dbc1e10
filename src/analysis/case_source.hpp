#pragma once

#include <array>
#include <unordered_set>

#include "analysis/choosers.hpp"
#include "analysis/judge.hpp"
#include "analysis/size_order.hpp"

namespace whowins::analysis {

/// An endless, seeded mix of inputs that the search can answer: all small ones in order, random ones of every shape,
/// and mutations of those with a rare outcome. Effort is counted in steps, so one seed gives one sequence on any
/// machine.
class CaseSource {
 public:
  /// `steps_to_use` is what it costs the caller to try an input. The dearer that is, the more rare outcomes are
  /// favoured.
  CaseSource(Judge& judge, Word seed, Word steps_to_use = 0) : judge_(judge), rng_(seed), steps_to_use_(steps_to_use) {}

  /// One attempt, which need not give a sample.
  std::optional<Sample> next();
  /// One attempt at an input past the reach of search, up to the limits of the rules, answered by a trusted claim.
  std::optional<Sample> next_large(bool at_the_limits);

  /// The caller could not use the last sample after all.
  void skip_last();

  /// Whether every valid input has been given.
  [[nodiscard]] bool is_finished() const { return order_.is_finished() && skipped_ == 0; }
  [[nodiscard]] const SizeOrder& order() const { return order_; }
  [[nodiscard]] Word skipped() const { return skipped_; }
  /// Whether the last sample came in order of size.
  [[nodiscard]] bool was_in_order() const { return in_order_; }
  /// What the search of one input may take by now.
  [[nodiscard]] Word allowance() const;

 private:
  static constexpr std::size_t kBuckets = 24;
  struct Record {
    Word solved = 0;
    Word too_hard = 0;
  };

  std::optional<Sample> next_in_order();
  std::optional<Sample> next_random();
  std::optional<MadeInput> draw();
  Record& record_of(const MadeInput& input);
  bool looks_too_hard(const MadeInput& input);
  bool is_new(const MadeInput& input);
  void remember(const Sample& sample);

  Judge& judge_;
  Rng rng_;
  Word steps_to_use_;
  SizeOrder order_;
  bool in_order_ = true;
  Word order_steps_ = 0;
  Word random_steps_ = 0;
  Word skipped_ = 0;
  std::unordered_set<std::size_t> seen_;                          // hashes of texts
  std::array<std::array<Record, kBuckets>, kBuckets> records_{};  // by length and by magnitude
  std::array<Word, 3> outcomes_{};
  std::array<std::vector<Tape>, 3> kept_;  // for mutation, by winner
};

}  // namespace whowins::analysis
