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

  /// Of any heap from 0 on. Throws `OutOfSteps`, within seconds, for one that would take more than minutes.
  Value value(Int heap);
  /// A move to this value, if there is one. It costs at most the length of the table for each digit.
  std::optional<HeapMove> move_to(Int heap, Value target);

  /// Only once it is proved.
  [[nodiscard]] const std::optional<Period>& period() const { return period_; }
  [[nodiscard]] const Values& values() const { return engine_.values(); }
  [[nodiscard]] Values take_values() && { return std::move(engine_).take_values(); }

 private:
  [[nodiscard]] bool knows(std::size_t heap) const { return period_ || heap < values().size(); }
  [[nodiscard]] Value known(std::size_t heap) const { return values()[period_ ? period_->fold(heap) : heap]; }
  void reach(std::size_t heap);
  [[nodiscard]] OutOfSteps out_of_reach(std::size_t heap) const;

  Meter& meter_;
  Engine engine_;
  std::optional<Period> period_;
  std::size_t next_proof_ = 1;  // no fewer values can prove a period
  UInt steps_ = 0;              // spent by `reach`
};

}  // namespace whowins::octal
