#pragma once

#include <vector>

#include <whowins/error.hpp>

namespace whowins::lang {

/// Gathers the errors of one rule file, so that one run can show all that are independent.
class ErrorList {
 public:
  /// Only the first error at each place is kept.
  void add(const Error& error);

  [[nodiscard]] bool empty() const { return found_.empty(); }
  /// Whether it has so many that looking for more is of no use.
  [[nodiscard]] bool is_full() const;
  /// Throws the first in the file, which has the next few as its `others`.
  void throw_if_any() const;

 private:
  std::vector<Diagnostic> found_;
};

}  // namespace whowins::lang
