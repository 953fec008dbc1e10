#pragma once

#include <atomic>
#include <optional>

#include "base/budget.hpp"

namespace whowins::oracle {

/// The time at which a command stops looking and reports what it has. Unlike the limit of a `Budget`, to pass it is no
/// error. The deadline only ever stops work: how effort is shared out is counted in steps.
class Deadline {
 public:
  /// The time counts from the start of the budget. Without one, the deadline never passes.
  Deadline(const Budget& budget, std::optional<Seconds> time) : budget_(budget), time_(time) {}

  /// Whether work must stop now. A first phase may take only a share of the time, to leave the later ones some.
  [[nodiscard]] bool stops_at(double share = 1) {
    const bool stops = time_ && budget_.elapsed() >= share * *time_;
    if (stops) has_stopped_work_ = true;
    return stops;
  }
  /// Whether any work has been told to stop, so that the result may depend on the speed of the machine.
  [[nodiscard]] bool has_stopped_work() const { return has_stopped_work_; }

  /// Gives back time that was lost through no fault of the work.
  void postpone(Seconds lost) {
    if (time_) *time_ += lost;
  }

 private:
  friend class Overtime;

  const Budget& budget_;
  std::optional<Seconds> time_;
  std::atomic<bool> has_stopped_work_ = false;  // the threads that run programs ask too
};

/// Stops the clock of a deadline, for work on a finding that must not be cut off by the end of the search for one.
/// While this lives, the deadline is `time` after its start. Afterwards as much time is left as was before.
class Overtime {
 public:
  Overtime(Deadline& deadline, Seconds time) : deadline_(deadline) {
    if (!deadline_.time_) return;
    const Seconds now = deadline_.budget_.elapsed();
    time_left_ = *deadline_.time_ - now;
    deadline_.time_ = now + time;
  }
  Overtime(const Overtime&) = delete;
  Overtime& operator=(const Overtime&) = delete;
  ~Overtime() {
    if (deadline_.time_) deadline_.time_ = deadline_.budget_.elapsed() + time_left_;
  }

 private:
  Deadline& deadline_;
  Seconds time_left_{};
};

}  // namespace whowins::oracle
