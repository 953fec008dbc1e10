#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include <whowins/coverage.hpp>
#include <whowins/game.hpp>
#include <whowins/options.hpp>

namespace whowins {

enum class DiscoveryEnd {
  found,           ///< A formula survived every test.
  no_formula,      ///< Every formula that fitted was refuted, and the steps for finding others are spent.
  out_of_time,     ///< The timeout stopped the search for one.
  nothing_solved,  ///< No input could be searched in time, so there was nothing to fit a formula to.
};

/// A conjectured claim and the evidence for it, or why there is none. More members may be added at the end.
struct Discovery {
  DiscoveryEnd end = DiscoveryEnd::nothing_solved;
  /// The source of a function `claim`, ready to be appended to the rules. It is empty unless one was found.
  std::string claim;
  /// The inputs that were solved. A claim that was found is right on all of them.
  Coverage inputs;
  /// On this many inputs of any size, the claim agrees with what it says of the positions that the moves lead to.
  std::uint64_t consistent_inputs = 0;
  /// How many formulas fitted some inputs and then failed.
  std::uint64_t refuted = 0;
  std::chrono::duration<double> elapsed{};
};

/// Derives a claim from the rules alone, on the caller's thread. Its effort is counted in steps, so one `options.seed`
/// gives one claim on any machine, unless `options.timeout` stops it: 20 seconds unless set. A shorter timeout also
/// lowers the steps in proportion. Throws `Error` for a fault in the rules, such as a wrong `canonical`.
[[nodiscard]] Discovery discover(const Game& game, const Options& options = {});

}  // namespace whowins
