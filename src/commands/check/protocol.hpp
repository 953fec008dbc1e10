// The steps that `check`, `gen` and `discover` take so that they never rely on a wrong answer of their own: the rules'
// `canonical` is tested before any search is believed, and the known solution before it judges anything.
#pragma once

#include <optional>

#include <whowins/game.hpp>

#include "commands/check/comparison.hpp"

namespace whowins::commands::check {

/// How the oracle answers. Past the reach of search it can use only the game's known solution.
enum class Answering {
  by_search_alone,
  with_one_right_answer,   // That is enough for a test.
  with_all_right_answers,  // Only those can show that another solution is wrong.
};

/// Reads `options.layout_sample`, if there is one.
inputs::LineEnds line_ends_for(const Game& game, const Options& options);

/// A testbed for a game, whose oracle has been vetted.
class VettedTestbed : public oracle::Testbed {
 public:
  /// `time` sets the deadline.
  VettedTestbed(const Game& game, const Options& options, std::optional<Seconds> time, Answering answering,
                inputs::LineEnds line_ends = {});

  /// Throws if the rules' `canonical` has been found wrong. A command that cannot report it as a finding calls this.
  void expect_sound_rules() const;

  /// Checks the candidate or, if that is null, the game's claim. A wrong `canonical` is a finding too. Throws if no
  /// input could be searched, as to check nothing is no pass.
  Finding check(const Candidate* candidate, UInt most_runs = kNoLimit);

 private:
  void vet_known_solution(game::Ways needed);

  std::string game_name_;
  UInt seed_;
  std::optional<Counterexample> canonical_fault_;
};

}  // namespace whowins::commands::check
