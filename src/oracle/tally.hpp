#pragma once

#include <whowins/coverage.hpp>

#include "oracle/case_source.hpp"

namespace whowins::oracle {

/// Counts the inputs that a solution has got right, to say exactly what a pass means.
class Tally {
 public:
  void add(const Sample& sample);
  /// The caller vouches that every input that the source has given so far has been added.
  void catch_up(const CaseSource& source);

  [[nodiscard]] UInt searched() const { return coverage_.searched.count; }
  /// The coverage so far, with these inputs as the skipped ones.
  [[nodiscard]] Coverage coverage(const inputs::Skipped& skipped) const;

 private:
  Coverage coverage_;
};

SkippedInputs counts_of(const inputs::Skipped& skipped);

/// The error of a command that could search no input: an overflow if there was one, and otherwise a limit.
Error nothing_searched(const inputs::Skipped& skipped);

}  // namespace whowins::oracle
