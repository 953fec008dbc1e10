#pragma once

#include <optional>
#include <vector>

#include "commands/discover/conjecture.hpp"

namespace whowins::commands::discover {

/// Searches the inputs that lie on both sides of a change in a formula's answer. Most random inputs are far from any
/// change, and there a formula that is nearly right cannot be told from one that is.
class ChangeSeeker {
 public:
  ChangeSeeker(oracle::Testbed& testbed, UInt seed) : testbed_(testbed), rng_(seed) {}

  /// Offers the tape of a solved input as a place to start from.
  void note(const inputs::Tape& tape);
  /// Looks for about this many steps, and returns a solved input on which the conjecture fails, if it meets one.
  std::optional<oracle::Sample> attack(Conjecture& conjecture, UInt steps);

 private:
  std::optional<oracle::Boundary> find_a_change(Conjecture& conjecture);

  oracle::Testbed& testbed_;
  Rng rng_;
  std::vector<inputs::Tape> starts_;
};

}  // namespace whowins::commands::discover
