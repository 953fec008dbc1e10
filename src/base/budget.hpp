#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include <whowins/options.hpp>

#include "base/memory.hpp"

namespace whowins {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// The limits of one piece of work, and its line of progress. Shared by all its threads.
class Budget {
 public:
  explicit Budget(Options options = {});

  /// Throws if the work was cancelled or its time is up. Long loops call it every millisecond or so.
  void check() const;

  /// `check`, and now and then a line of progress from `describe()`.
  template <class Describe>
  void poll(const Describe& describe) {
    check();
    if (!options_.on_progress) return;
    const std::unique_lock lock(progress_mutex_, std::try_to_lock);
    if (lock && progress_is_due()) options_.on_progress(describe());
  }

  /// Whether a wait for input must wake up from time to time to `check`.
  [[nodiscard]] bool can_interrupt() const { return options_.timeout || options_.cancel != nullptr; }
  [[nodiscard]] Seconds elapsed() const { return Clock::now() - began_; }
  /// The time limit counts from now. No other thread may be at work.
  void restart() { began_ = Clock::now(); }
  void lift_time_limit() { options_.timeout.reset(); }
  [[nodiscard]] Memory& memory() { return memory_; }
  [[nodiscard]] const Memory& memory() const { return memory_; }

 private:
  bool progress_is_due();

  Options options_;
  Memory memory_{options_.max_memory};
  Clock::time_point began_ = Clock::now();
  std::mutex progress_mutex_;
  Seconds next_progress_{0.4};  // quick work shows none
};

/// "1.5 s".
std::string duration_text(Seconds duration);

}  // namespace whowins
