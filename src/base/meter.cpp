#include "base/meter.hpp"

#include <algorithm>

namespace whowins {

void Meter::refill() {
  // These steps take well under a millisecond, and still far longer than a look at the clock.
  constexpr UInt kStepsBetweenChecks = 1 << 14;

  counted_ = steps();
  const UInt steps_left = last_allowed_ - std::min(counted_, last_allowed_);
  fuel_ = filled_ = static_cast<Int>(std::min(kStepsBetweenChecks, steps_left));
}

void Meter::check() {
  refill();
  if (counted_ > last_allowed_ || (abandoned && abandoned())) throw OutOfSteps();

  if (describe) {
    budget_.poll(describe);
  } else {
    budget_.check();
  }
}

void Meter::allow(UInt steps_from_now) {
  last_allowed_ = steps() + std::min(steps_from_now, kUnlimited - steps());
  refill();
}

}  // namespace whowins
