// Tries to break a formula.
#pragma once

#include "oracle/case_source.hpp"

namespace whowins::discover {

/// A formula, compiled as the claim of the rules.
class Conjecture {
 public:
  Conjecture(const game::RulesMaker& make_rules, analysis::Oracle& judge);

  /// False also if it fails or is too slow.
  bool holds_on(const analysis::Sample& sample);

  /// Whether it runs without a fault, and in reasonable time, on inputs up to the limits of the rules.
  bool is_safe_at_the_limits(UInt seed);

  /// In a win/lose game, a position is won exactly when some move leads to a lost one. If the formula obeys that on
  /// the `solved` inputs, and so seems to hold on every position, it must also do so on inputs that are far too large
  /// to search. Returns on how many of those it does, or nothing if it fails on one.
  std::optional<UInt> count_consistent(std::span<const analysis::Sample> solved, UInt seed);

 private:
  std::optional<game::Answer> claim(const game::Case& entered, UInt steps);
  std::optional<bool> is_consistent(const game::Case& entered);

  analysis::Oracle& judge_;
  Meter& meter_;
  std::unique_ptr<game::Rules> rules_;
};

}  // namespace whowins::discover
