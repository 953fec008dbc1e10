// The public call of `discover`.
#include <whowins/discover.hpp>

#include <algorithm>

#include "commands/check/protocol.hpp"
#include "commands/discover/discoverer.hpp"
#include "load/access.hpp"

namespace whowins {

Discovery discover(const Game& game, const Options& options) {
  // At full thoroughness, most formulas are found in a quarter of this time, and the hardest need nearly all of it.
  constexpr Seconds kDefaultTime{20};

  const Seconds time = options.timeout.value_or(kDefaultTime);
  commands::check::VettedTestbed testbed(game, options, time, commands::check::Answering::by_search_alone);
  testbed.expect_sound_rules();

  // The steps follow from the time that was asked for, never from the clock, so they are the same on any machine.
  const double thoroughness = std::clamp(time / kDefaultTime, 0.0, 1.0);
  return commands::discover::find_formula(detail::Access::of(game).program(), testbed, options.seed, thoroughness);
}

}  // namespace whowins
