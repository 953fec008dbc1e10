#pragma once

#include <memory>
#include <optional>
#include <span>

#include "oracle/testbed.hpp"

namespace whowins::commands::discover {

/// A formula, compiled as the claim of the rules, and the tests that try to break it.
class Conjecture {
 public:
  /// The rules must count their steps on the testbed's meter.
  Conjecture(std::unique_ptr<game::Rules> rules, oracle::Testbed& testbed)
      : testbed_(testbed), rules_(std::move(rules)) {}

  /// Whether it gives the right answer, without a fault and without taking long.
  bool holds_on(const oracle::Sample& sample);

  /// Whether it runs without a fault, and in reasonable time, on inputs up to the limits of the rules.
  bool is_safe_at_the_limits(UInt seed);

  /// In a win/lose game, a position is won exactly when some move leads to a lost one. If the formula obeys that on
  /// the `solved` inputs, and so seems to hold on every position, it must also do so on inputs that are far too large
  /// to search. Returns on how many of those it does, which is 0 if the test does not apply, or nothing if it fails on
  /// one.
  std::optional<UInt> count_consistent(std::span<const oracle::Sample> solved, UInt seed);

 private:
  enum class Consistency { holds, broken, unknown };

  std::optional<game::Answer> claim(const game::Case& entered, UInt steps);
  std::optional<bool> claims_a_win(game::Case entered, game::Bytes position);
  Consistency consistency_at(const game::Case& entered);
  bool seems_to_hold_everywhere(std::span<const oracle::Sample> solved, Rng& rng);

  oracle::Testbed& testbed_;
  std::unique_ptr<game::Rules> rules_;
};

}  // namespace whowins::commands::discover
