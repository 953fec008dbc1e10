#pragma once

#include <span>
#include <vector>

#include "commands/discover/change_seeker.hpp"
#include "oracle/tally.hpp"

namespace whowins::commands::discover {

/// The inputs that have been solved, and the attacks on a formula that draw on them or add to them.
class Evidence {
 public:
  Evidence(oracle::Testbed& testbed, UInt seed)
      : testbed_(testbed), source_(testbed, seed), seeker_(testbed, seed), rng_(seed) {}

  [[nodiscard]] std::span<const oracle::Sample> solved() const { return solved_; }
  [[nodiscard]] const oracle::CaseSource& source() const { return source_; }
  [[nodiscard]] bool has_all_inputs() const { return source_.gave_all() && !is_full_; }
  /// The solved inputs that every formula is compared with.
  Coverage coverage();

  /// Solves fresh inputs for about this many steps.
  void grow(UInt steps) { solve_more(steps, nullptr); }

  /// Returns some of the solved inputs that break the conjecture. If none does, it looks for a fresh one for about this
  /// many steps.
  std::vector<oracle::Sample> counterexamples(Conjecture& conjecture, UInt steps);
  /// Returns those inputs of a flaw that a long search shows the conjecture to get wrong.
  std::vector<oracle::Sample> counterexamples(Conjecture& conjecture, const oracle::Flaw& flaw);

  /// Whether the solved inputs are too many for a formula of this cost to fit by luck.
  [[nodiscard]] bool supports(int cost) const;

 private:
  std::optional<oracle::Sample> solve_more(UInt steps, Conjecture* conjecture);
  std::vector<oracle::Sample> known_counterexamples(Conjecture& conjecture);
  void keep(oracle::Sample sample);

  oracle::Testbed& testbed_;
  oracle::CaseSource source_;
  ChangeSeeker seeker_;
  Rng rng_;

  std::vector<oracle::Sample> solved_;
  oracle::Tally tally_;  // it counts only `solved_`, since only those are compared with every formula
  UInt kept_bytes_ = 0;
  bool is_full_ = false;
};

}  // namespace whowins::commands::discover
