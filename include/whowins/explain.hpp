#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <whowins/game.hpp>
#include <whowins/input.hpp>
#include <whowins/options.hpp>
#include <whowins/value.hpp>
#include <whowins/winner.hpp>

namespace whowins {

/// A move that the first player could make, and how the game then ends under best play.
struct FirstMove {
  std::string move;
  std::optional<Winner> winner;      ///< Empty if that was too hard to find out.
  std::optional<std::int64_t> lead;  ///< Alice's, in a game where more than the winner counts.
  bool is_best = false;
};

/// One move in a line of best play.
struct Step {
  Winner player = Winner::alice;
  std::string move;
  std::int64_t points = 0;        ///< The mover's gain.
  std::optional<Value> position;  ///< After the move. Empty if the move ends the game at once.
};

/// Why a case ends as it does. A position is a tuple with a value for each of `parameters`.
struct Explanation {
  std::uint64_t case_number = 1;
  /// Empty where only a `claim` ran, in a rule file with `answer`.
  std::optional<Winner> winner;
  std::string answer;
  std::string reason;
  std::vector<std::string> parameters;
  /// Empty for a position of more than a million values, which gets no moves and no line either.
  std::optional<Value> position;
  Winner first_player = Winner::alice;
  /// The first twenty or so, and always a best one.
  std::vector<FirstMove> first_moves;
  bool has_more_moves = false;
  std::vector<Step> line;
  /// Whether the line reaches the end. It stops at a repeat, or after 200 moves or more, or soon in a huge position.
  bool complete = false;
  bool repeats = false;
  /// How many cases the input has.
  std::uint64_t case_count = 1;
};

/// Reads the input to its end, and explains every case.
[[nodiscard]] std::vector<Explanation> explain(const Game& game, Input input, const Options& options = {});

/// Does the same, but hands each explanation to `take` as soon as it is known, and so holds only one at a time. An
/// input that is not valid is refused before the first.
void explain_each(const Game& game, Input input, const std::function<void(Explanation)>& take,
                  const Options& options = {});

}  // namespace whowins
