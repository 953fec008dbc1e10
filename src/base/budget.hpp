#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <string>

#include <whowins/options.hpp>

#include "base/memory.hpp"

namespace whowins {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// The limits of one piece of work, and its line of progress. All its threads share it.
class Budget {
 public:
  explicit Budget(Options options = {});

  /// Throws if the work was cancelled or its time is up. Long loops call it every millisecond or so.
  void check() const;

  /// Calls `check`, and now and then reports the line of progress that `describe()` returns.
  template <class Describe>
  void poll(const Describe& describe) {
    check();
    if (options_.on_progress) report_progress(std::cref(describe));
  }

  /// Says whether a wait for input must wake up from time to time to `check`.
  [[nodiscard]] bool can_interrupt() const { return options_.timeout || options_.cancel != nullptr; }
  [[nodiscard]] Seconds elapsed() const { return Clock::now() - began_; }

  /// Makes the time limit count from now. No other thread may be at work.
  void restart() { began_ = Clock::now(); }
  void lift_time_limit() { options_.timeout.reset(); }

  [[nodiscard]] Memory& memory() { return memory_; }
  [[nodiscard]] const Memory& memory() const { return memory_; }

 private:
  // Work that ends sooner than this shows no progress, which would only flicker.
  static constexpr Seconds kBeforeFirstProgress{0.4};

  void report_progress(const std::function<std::string()>& describe);

  Options options_;
  Memory memory_{options_.max_memory};
  Clock::time_point began_ = Clock::now();
  std::atomic_flag is_reporting_;  // The thread that sets this may use `next_progress_`.
  Seconds next_progress_ = kBeforeFirstProgress;
};

/// Writes a duration such as "1.5 s".
std::string duration_text(Seconds duration);

}  // namespace whowins
