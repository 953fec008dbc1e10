#include "base/meter.hpp"

#include <algorithm>

namespace whowins {

void Meter::refill() {
  constexpr UInt kBetweenChecks = 1 << 14;
  counted_ = steps();
  fuel_ = filled_ = static_cast<Int>(std::min(kBetweenChecks, last_allowed_ - std::min(counted_, last_allowed_)));
}

void Meter::check() {
  refill();
  if (counted_ > last_allowed_ || (abandoned && abandoned())) throw OutOfSteps();
  describe ? budget_.poll(describe) : budget_.check();
}

void Meter::allow(UInt steps_from_now) {
  last_allowed_ = steps() + std::min(steps_from_now, kUnlimited - steps());
  refill();
}

}  // namespace whowins
