#pragma once

#include <optional>

#include "base/cpu.hpp"
#include "solve/octal/heaps_by_value.hpp"

namespace whowins::octal {

/// Which loop computes the values. Tests force one, though `sparse` still starts with the dense one.
enum class Loop { cheaper, dense, sparse };

struct Tuning {
  Kernel kernel = default_kernel();
  Loop loop = Loop::cheaper;
};

/// The octal engine computes Grundy values by whichever loop takes fewer steps. It compares them afresh as the heaps
/// double.
class Engine {
 public:
  Engine(HeapRules rules, Meter& meter, Tuning tuning = {});

  /// Computes the first `count` values. If a limit throws, those so far stay, and it may be called again.
  void extend(std::size_t count);

  [[nodiscard]] const HeapRules& rules() const { return rules_; }
  [[nodiscard]] const Values& values() const { return values_; }
  [[nodiscard]] Values take_values() && { return std::move(values_); }

 private:
  [[nodiscard]] bool prefers_sparse() const;
  void run_dense(std::size_t most);
  void run_sparse(std::size_t most);

  HeapRules rules_;
  Meter& meter_;
  Tuning tuning_;
  Values values_;
  std::optional<HeapsByValue> by_value_;
  std::size_t next_trial_;  // the heap at which the dense loop is next measured
  Int dense_steps_ = 0;     // what the dense loop took for a heap, when it last ran
  Int lead_ = -1;           // the steps that the sparse loop has saved; it runs until it falls behind
};

}  // namespace whowins::octal
