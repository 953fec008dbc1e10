// Running the rules on inputs far past the reach of search, where they may well be too slow or overflow.
#pragma once

#include <optional>

#include "inputs/inputs.hpp"

namespace whowins::oracle {

/// Enough steps for a function that goes over an input a few times, or sorts it.
inline UInt steps_for_a_pass(const inputs::MadeInput& input) {
  constexpr UInt kForAnyInput = 20'000;
  constexpr UInt kForAValue = 200;
  return kForAnyInput + kForAValue * input.values;
}

/// Stands for the search where the rules ask for the value of a position, and gives up.
inline Int refuse_to_search(game::PositionView /*position*/) { throw OutOfSteps(); }

/// Returns the result of `work`, or nothing if it takes more steps than these, runs out of memory or meets a fault.
template <class Work>
auto attempt(Meter& meter, UInt steps, const Work& work) -> std::optional<decltype(work())> {
  try {
    const Allowance allowance(meter, steps);
    return work();
  } catch (const OutOfSteps&) {
    meter.charge(inputs::kStepsForAnException);
  } catch (const OutOfMemory&) {
    meter.charge(inputs::kStepsForAnException);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    meter.charge(inputs::kStepsForAnOverflow);
  }
  return std::nullopt;
}

}  // namespace whowins::oracle
