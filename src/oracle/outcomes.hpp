#pragma once

#include <array>
#include <vector>

#include "base/random.hpp"
#include "oracle/sample.hpp"

namespace whowins::oracle {

/// Counts how often each player wins, and keeps a few tapes for each, so that the rarest can be mutated. An answer that
/// names no winner counts as a draw.
class Outcomes {
 public:
  void add(const Sample& sample, bool is_in_order, Rng& rng);

  /// Whether more than three quarters of the samples have this one's outcome.
  [[nodiscard]] bool is_common(const Sample& sample) const;
  /// Only outcomes that have occurred are considered, if any has.
  [[nodiscard]] const std::vector<inputs::Tape>& tapes_of_the_rarest() const;

 private:
  struct Outcome {
    UInt count = 0;
    std::vector<inputs::Tape> tapes;
  };

  static std::size_t index_of(const Sample& sample);

  std::array<Outcome, 3> outcomes_;  // for Bob, a draw and Alice
};

}  // namespace whowins::oracle
