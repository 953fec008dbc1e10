#pragma once

#include "commands/discover/measurer.hpp"

namespace whowins::discover {

inline constexpr Seconds kDefaultTime{20};

struct Discovery {
  /// The function. Empty if no formula survived.
  std::string claim;
  /// What it was tested on, or why there is none.
  std::string evidence;
};

/// Solves small inputs, fits the simplest formula to some, and attacks that with the rest and with fresh ones. Each
/// input that breaks it joins those that the next formula must fit.
Discovery discover(const lang::Program& program, const Extender& extend, analysis::Oracle& judge, UInt seed);

}  // namespace whowins::discover
