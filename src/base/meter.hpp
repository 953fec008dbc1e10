#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "base/budget.hpp"
#include "base/integers.hpp"

namespace whowins {

/// One attempt used up its allowance of steps. The work as a whole may go on with another.
struct OutOfSteps : Error {
  explicit OutOfSteps(const std::string& message = "this takes too many steps") : Error(ErrorKind::limit, message) {}
};

/// Counts the steps of one thread, a few nanoseconds each, and looks at the budget every few thousand.
/// Steps do not depend on the machine, so work that is limited by them gives the same result everywhere.
class Meter {
 public:
  static constexpr UInt kUnlimited = ~UInt{0};

  explicit Meter(Budget& budget) : budget_(budget) {}

  /// Counts steps, and leaves the check to the next `spend` or `tick`.
  void charge(UInt steps) { fuel_ -= static_cast<Int>(steps); }
  /// Counts a step. If that returns true, the caller owes a `check`.
  bool tick() { return --fuel_ < 0; }
  /// Counts steps, and calls `check` if that is due.
  void spend(UInt steps) {
    charge(steps);
    if (fuel_ < 0) check();
  }
  /// Throws if the steps, the time or the interest in the result have run out.
  void check();

  /// From now on, `OutOfSteps` is thrown after this many steps.
  void allow(UInt steps);
  [[nodiscard]] UInt steps() const { return counted_ + static_cast<UInt>(filled_ - fuel_); }

  [[nodiscard]] Budget& budget() const { return budget_; }
  [[nodiscard]] Memory& memory() const { return budget_.memory(); }

  /// This supplies the line of progress.
  std::function<std::string()> describe;
  /// This says when the result is no longer wanted, which also ends in `OutOfSteps`.
  std::function<bool()> abandoned;

 private:
  void refill();

  Budget& budget_;
  // A step only lowers `fuel_`, so that it costs one instruction. A refill adds the fuel that was used to `counted_`.
  Int fuel_ = 0;
  Int filled_ = 0;
  UInt counted_ = 0;
  UInt last_allowed_ = kUnlimited;
};

/// Limits the steps of one attempt.
class Allowance {
 public:
  Allowance(Meter& meter, UInt steps) : meter_(meter) { meter_.allow(steps); }
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;
  ~Allowance() { meter_.allow(Meter::kUnlimited); }

 private:
  Meter& meter_;
};

/// Supplies a meter's line of progress for as long as it lives, so that `describe` may refer to local variables.
class Progress {
 public:
  Progress(Meter& meter, std::function<std::string()> describe)
      : meter_(meter), before_(std::exchange(meter.describe, std::move(describe))) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { meter_.describe = std::move(before_); }

 private:
  Meter& meter_;
  std::function<std::string()> before_;
};

/// Returns the result of `work`, or nothing if it takes more steps than these.
template <class Work>
auto within_steps(Meter& meter, UInt steps, const Work& work) -> std::optional<decltype(work())> {
  try {
    const Allowance allowance(meter, steps);
    return work();
  } catch (const OutOfSteps&) {
    return std::nullopt;
  }
}

/// Returns the result of `work`, or nothing if it runs out of steps, time or memory.
template <class Work>
auto unless_limited(Meter& meter, UInt steps, const Work& work) -> std::optional<decltype(work())> {
  try {
    return within_steps(meter, steps, work);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::limit) throw;
    return std::nullopt;
  }
}

}  // namespace whowins
