// A game in progress, which takes one move at a time and knows best play from every position.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <whowins/board.hpp>
#include <whowins/explain.hpp>
#include <whowins/game.hpp>
#include <whowins/input.hpp>
#include <whowins/options.hpp>
#include <whowins/value.hpp>
#include <whowins/winner.hpp>

namespace whowins {

/// `play` starts one. The caller makes the moves of both players, and a player is `Winner::alice` or `Winner::bob`.
///
/// The calls that are not `const` may run the rules or the search, whose results are kept for later calls. Each has
/// the whole of `Options::timeout`, and leaves the match as it was if it throws. One thread may use a match at a time.
class Match {
  struct State;

 public:
  /// A legal move in one position of one match. It is cheap to copy.
  class Move {
   public:
    /// The label lists the move's choices, as in "row=0, column=2".
    [[nodiscard]] const std::string& label() const;
    /// Gives the numbers among the label's values.
    [[nodiscard]] std::vector<std::int64_t> numbers() const;
    /// Gives the label's value if it has only one and that is a number, which a person may then type alone.
    [[nodiscard]] std::optional<std::int64_t> sole_number() const;
    /// This is the mover's gain.
    [[nodiscard]] std::int64_t points() const;
    /// Says whether the move ends the game at once, and so leads to no position.
    [[nodiscard]] bool ends_game() const;

   private:
    friend State;
    struct Details;
    explicit Move(std::shared_ptr<const Details> details);
    std::shared_ptr<const Details> details_;
  };

  struct Page {
    std::vector<Move> moves;
    bool has_more = false;
  };

  /// A position can have more moves than can be looked through, so a search for one gives up after about a second.
  struct Lookup {
    std::optional<Move> move;
    bool gave_up = false;
  };

  /// A sum of points can pass 64 bits. `points` is then the nearest that fits, and `text` is still exact.
  struct Score {
    std::int64_t points = 0;
    std::string text;
  };

  Match(Match&& other) noexcept;
  Match& operator=(Match&& other) noexcept;
  ~Match();

  /// Counts the cases of the input, of which this match plays one.
  [[nodiscard]] std::uint64_t case_count() const;
  /// Names each value of a position.
  [[nodiscard]] const std::vector<std::string>& parameters() const;
  /// Says whether moves gain points in this game.
  [[nodiscard]] bool has_scores() const;

  /// Gives a tuple with a value for each parameter, or nothing after a move that ended the game at once.
  [[nodiscard]] std::optional<Value> position();
  /// Gives the position as a board, if it is one.
  [[nodiscard]] std::optional<Board> board();
  /// Says whose turn it is, even if they have no move. There is nobody after a move that ended the game at once.
  [[nodiscard]] std::optional<Winner> player() const;
  [[nodiscard]] Score score(Winner player) const;
  /// Says whether there is no move to make.
  [[nodiscard]] bool is_over();
  /// Says whether the player has come back to a position without giving up the turn, and so could do that for ever.
  [[nodiscard]] bool is_stalling() const;

  /// Says who wins from here with best play, or who has won.
  [[nodiscard]] Winner winner();
  /// Gives Alice's final lead with best play, with the points so far, or the nearest number that fits. Where only the
  /// winner counts it is 1, 0 or -1.
  [[nodiscard]] std::int64_t lead();
  /// Explains the current position as `explain` does a first one, with the points so far in each lead. Its first moves
  /// are those with the indices below `most_moves`, and then `best_move` if none of them is as good.
  [[nodiscard]] Explanation explain(std::size_t most_moves = kUsualFirstMoves);

  /// Lists up to `count` moves from the one with the index `first`, counted from 0. A page that follows the last one
  /// costs only its own moves, and any other may cost those before it too.
  [[nodiscard]] Page moves(std::uint64_t first, std::size_t count);
  /// Gives a move that keeps the value and brings a winner closer to the end, or nothing if the match is over.
  [[nodiscard]] std::optional<Move> best_move();
  /// These find a move by its index, by its label as a person might type it, or by the numbers in its label.
  [[nodiscard]] Lookup move_at(std::uint64_t index);
  [[nodiscard]] Lookup move_with_label(std::string_view label);
  [[nodiscard]] Lookup move_with_values(std::span<const std::int64_t> values);

  // These four throw `Error` for a move that was not found in the current position.

  [[nodiscard]] std::optional<Value> position_after(const Move& move);
  [[nodiscard]] std::optional<Board> board_after(const Move& move);
  [[nodiscard]] Winner winner_after(const Move& move);
  void make(const Move& move);

  /// Takes back the last move. Returns false if there is none.
  bool undo();
  /// Takes back the last move of this player, and all that came after it. Returns false if they have made none.
  bool undo(Winner player);

 private:
  friend std::optional<Match> play(const Game& game, Input input, const Options& options, std::uint64_t case_number);
  explicit Match(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// Reads the input to its end, and starts a match in one of its cases, counted from 1. The result is empty if the input
/// has no such case. Unless the game has a formula, the search must be able to finish the case.
[[nodiscard]] std::optional<Match> play(const Game& game, Input input, const Options& options = {},
                                        std::uint64_t case_number = 1);

}  // namespace whowins
