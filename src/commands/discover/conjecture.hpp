#pragma once

#include <memory>
#include <optional>

#include "oracle/self_test.hpp"
#include "oracle/testbed.hpp"

namespace whowins::commands::discover {

/// A formula, compiled as the claim of the rules, and the tests of it that need no search.
class Conjecture {
 public:
  /// The rules must count their steps on the testbed's meter.
  Conjecture(std::unique_ptr<game::Rules> rules, oracle::Testbed& testbed)
      : testbed_(testbed), rules_(std::move(rules)) {}

  /// What it says of a small input of the testbed's. Gives nothing if it fails or takes long.
  std::optional<oracle::Sample> answer(inputs::MadeInput input);
  /// Whether it gives the right answer, without a fault and without taking long.
  bool holds_on(const oracle::Sample& sample);

  /// Whether it runs without a fault on inputs up to the limits of the rules, and so quickly that a file with the most
  /// such cases takes about a second.
  bool is_safe_at_the_limits(UInt seed);

  /// Looks for inputs of any size on which it contradicts itself, for about this many steps.
  std::optional<oracle::Flaw> find_a_flaw(UInt steps, UInt seed);
  /// On how many inputs the last such test could compare it with itself.
  [[nodiscard]] UInt consistent_inputs() const { return consistent_inputs_; }

 private:
  std::optional<game::Answer> claim(const game::Case& entered, UInt steps);

  oracle::Testbed& testbed_;
  std::unique_ptr<game::Rules> rules_;
  UInt consistent_inputs_ = 0;
};

}  // namespace whowins::commands::discover
