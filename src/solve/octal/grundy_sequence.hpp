#pragma once

#include <optional>
#include <string>

#include "solve/octal/engine.hpp"
#include "solve/octal/period.hpp"

namespace whowins::octal {

/// The Grundy values of one game, computed as far as they are asked for. It stays usable after a limit has thrown.
class GrundySequence {
 public:
  GrundySequence(HeapRules rules, Meter& meter, Tuning tuning = {})
      : meter_(meter), engine_(std::move(rules), meter, tuning) {}

  /// Computes up to this heap, however long that takes, or until a period is proved.
  void extend_to(Int heap);
  /// Computes until a period is proved, or gives up after a number of steps that takes a few seconds.
  void look_for_period();

  /// The value of any heap from 0 on. Throws `OutOfSteps`, within seconds, for one that would take more than minutes.
  GrundyValue value(Int heap);
  /// A move to this value, if there is one. It costs at most the length of the table for each digit of the code.
  std::optional<HeapMove> move_to(Int heap, GrundyValue target);

  /// This is empty until a period is proved.
  [[nodiscard]] const std::optional<Period>& period() const { return period_; }
  [[nodiscard]] const Values& values() const { return engine_.values(); }
  [[nodiscard]] Values take_values() && { return std::move(engine_).take_values(); }
  /// Says why no period is known, as a clause for an error.
  [[nodiscard]] std::string why_no_period() const;

 private:
  // Heaps are counted in 64 bits here, as one past the table need not fit in `size_t`.
  [[nodiscard]] bool knows(UInt heap) const { return period_ || heap < values().size(); }
  [[nodiscard]] GrundyValue known(UInt heap) const {
    return values()[period_ ? period_->fold(heap) : static_cast<std::size_t>(heap)];
  }
  [[nodiscard]] bool try_to_reach(UInt heap);
  [[nodiscard]] OutOfSteps out_of_reach(UInt heap) const;

  Meter& meter_;
  Engine engine_;
  std::optional<Period> period_;
  std::size_t next_proof_ = 1;  // no fewer values can prove a period
  UInt steps_ = 0;              // those that `try_to_reach` has spent
};

}  // namespace whowins::octal
