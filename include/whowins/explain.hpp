#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <whowins/board.hpp>
#include <whowins/game.hpp>
#include <whowins/input.hpp>
#include <whowins/options.hpp>
#include <whowins/value.hpp>
#include <whowins/winner.hpp>

namespace whowins {

/// An explanation lists this many first moves, which fit on a screen.
inline constexpr std::size_t kUsualFirstMoves = 20;

/// A move that the first player could make, and how the game then ends under best play.
struct FirstMove {
  std::string move;
  /// The winner is empty if it was too hard to find out.
  std::optional<Winner> winner;
  /// Alice's lead is given in a game where more than the winner counts.
  std::optional<std::int64_t> lead;
  bool is_best = false;

  /// The label of the opponent's best reply. It is empty if they have none, or if it was too hard to find.
  std::string reply = {};  // NOLINT(*-redundant-member-init): code that lists only the members above gets no warning
  /// The same player moves again.
  bool keeps_turn = false;
  /// The index of the first move with the same points and the same next position, if that is another one. Positions
  /// count as the same under `canonical`, and with the parts of a sum in any order.
  std::optional<std::size_t> same_as = std::nullopt;
};

/// One move in a line of best play.
struct Step {
  Winner player = Winner::alice;
  std::string move;
  /// The mover gains these points.
  std::int64_t points = 0;
  /// The move leads to this position, or to none if it ends the game at once.
  std::optional<Value> position;
  std::optional<Board> board = std::nullopt;
};

/// Why a case ends as it does. A position is a tuple with a value for each of `parameters`.
struct Explanation {
  std::uint64_t case_number = 1;
  /// The winner is empty where only a `claim` ran, in a rule file with `answer`.
  std::optional<Winner> winner;
  std::string answer;
  std::string reason;
  std::vector<std::string> parameters;
  /// A position of more than a million values is left out, and gets no moves and no line either.
  std::optional<Value> position;
  Winner first_player = Winner::alice;
  /// These are the first twenty moves, and a best one if that is not among them.
  std::vector<FirstMove> first_moves;
  bool has_more_moves = false;
  std::vector<Step> line;
  /// The line is complete if it reaches the end. Otherwise it stops where a position repeats, after 200 moves or more,
  /// or soon in a huge position.
  bool complete = false;
  bool repeats = false;
  /// The input has this many cases.
  std::uint64_t case_count = 1;
  /// The position as a board, if it is one.
  std::optional<Board> board = std::nullopt;
};

/// Reads the input to its end, and explains every case on one thread. That takes linear time by a formula, and
/// otherwise what the search takes. Throws `Error` as `solve` does.
[[nodiscard]] std::vector<Explanation> explain(const Game& game, Input input, const Options& options = {});

/// Does the same, but hands each explanation to `take` as soon as it is known, and so holds only one at a time. An
/// input that is not valid is refused before the first.
void explain_each(const Game& game, Input input, const std::function<void(Explanation)>& take,
                  const Options& options = {});

}  // namespace whowins
