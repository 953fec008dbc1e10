#pragma once

#include <whowins/check.hpp>

#include "oracle/case_source.hpp"

namespace whowins::analysis {

/// Counts the inputs that a solution has got right, to say exactly what a pass means.
class Coverage {
 public:
  void add(const Sample& sample);
  /// Every input that the source has given so far has passed.
  void catch_up(const CaseSource& source);

  [[nodiscard]] UInt searched() const { return searched_.count; }
  [[nodiscard]] CheckReport report() const;
  /// Throws if nothing was searched, as checking nothing is no pass.
  void expect_any() const;

  Skipped skipped;
  /// The highest number that a case has had in its file, in a game where earlier cases matter.
  UInt last_case = 0;
  /// The inputs that shared a run that was too slow, and that have not been run again.
  UInt left_from_slow_runs = 0;

 private:
  struct Reach {
    UInt count = 0;
    UInt length = 0;
    UInt magnitude = 0;
  };

  [[nodiscard]] std::string numbers_text(UInt magnitude) const;
  [[nodiscard]] std::string complete_text() const;
  [[nodiscard]] std::string reach_text(const Reach& reach) const;

  Reach searched_;
  Reach claimed_;
  SizeOrder::Coverage complete_;
  bool carries_constants_ = false;
  UInt alphabet_ = 0;
  bool has_numbers_ = false;
  bool allows_negatives_ = false;
  bool has_trees_ = false;
};

}  // namespace whowins::analysis
