#pragma once

#include <whowins/check.hpp>

#include "analysis/case_source.hpp"

namespace whowins::analysis {

/// Counts the inputs that a solution has got right, to say exactly what a pass means.
class Coverage {
 public:
  void add(const Sample& sample);
  /// Every input that the source has given so far has passed.
  void catch_up(const CaseSource& source);

  [[nodiscard]] Word searched() const { return searched_.count; }
  [[nodiscard]] CheckReport report() const;

 private:
  struct Extent {
    Word count = 0;
    Word length = 0;
    Word magnitude = 0;
  };

  [[nodiscard]] std::string numbers_text(Word magnitude) const;
  [[nodiscard]] std::string complete_text() const;
  [[nodiscard]] std::string extent_text(const Extent& extent) const;

  Extent searched_;
  Extent claimed_;
  SizeOrder::Coverage complete_;
  Word skipped_ = 0;
  Word alphabet_ = 0;
  bool has_numbers_ = false;
  bool allows_negatives_ = false;
  bool has_trees_ = false;
};

}  // namespace whowins::analysis
