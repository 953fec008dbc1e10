// The public call of `discover`.
#include <whowins/discover.hpp>

#include <algorithm>

#include "base/text.hpp"
#include "commands/check/protocol.hpp"
#include "commands/discover/discoverer.hpp"
#include "commands/discover/survey.hpp"
#include "load/access.hpp"

namespace whowins {
namespace {

// Each formula takes the place of the claim, and runs on the packed cases of this game. What a claim does can change
// how a position is packed, so the game gets one that does nothing. Where `start` has variables that its position does
// not show, that claim takes them, so that each case has them too.
Game with_idle_claim(const Game& game) {
  const lang::Program& program = detail::Access::of(game).program();
  const auto with_signature = [&](std::string_view signature) {
    return Game::from_source(concat(game.source(), "\ndef claim(", signature, "):\n    return 0\n"),
                             program.file.name());
  };

  const std::vector<std::string> variables = commands::discover::variables_beside_position(program);
  try {
    if (!variables.empty()) return with_signature("*, " + joined(variables, ", "));
  } catch (const Error& error) {
    // A claim cannot take a variable such as an iterator.
    if (error.kind() != ErrorKind::rules) throw;
  }
  return program.claim == nullptr ? game : with_signature("*_");
}

}  // namespace

Discovery discover(const Game& game, const Options& options) {
  // At full thoroughness, the steps of a search that finds nothing take about two thirds of this.
  constexpr Seconds kDefaultTime{20};

  const Game unclaimed = with_idle_claim(game);
  const Seconds time = options.timeout.value_or(kDefaultTime);
  commands::check::VettedTestbed testbed(unclaimed, options, time, commands::check::Answering::by_search_alone);
  testbed.expect_sound_rules();

  // The steps follow from the time that was asked for, never from the clock, so they are the same on any machine.
  const double thoroughness = std::clamp(time / kDefaultTime, 0.0, 1.0);
  return commands::discover::find_formula(detail::Access::of(unclaimed).program(), testbed, options.seed, thoroughness);
}

}  // namespace whowins
