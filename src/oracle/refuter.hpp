// The value of a position follows from those of the positions that its moves lead to. Where those are valid inputs too,
// a claim speaks of them all, and it must agree with itself.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <whowins/coverage.hpp>

#include "inputs/marks.hpp"
#include "oracle/claimed_value.hpp"
#include "oracle/input_finder.hpp"
#include "oracle/sample.hpp"

namespace whowins::oracle {

/// A valid input, and what the claim answers.
struct Claimed {
  inputs::MadeInput input;
  game::Answer answer;
  /// The labels of the moves that lead to its position.
  std::vector<std::string> moves;
};

/// Proof that a claim is wrong on at least one of some valid inputs.
struct Flaw {
  Claimed first;
  /// The inputs whose answers, together with the rules, rule out the first one's. If there is none, the rules do so
  /// alone.
  std::vector<Claimed> later;
  /// If this is set, the claim fails on the first input instead. An overflow is no flaw.
  std::optional<Diagnostic> error;
  /// How many moves of the first position it took to find this.
  std::size_t moves_tried = 0;
};

/// A shallow search whose leaves are valid inputs, valued by the claim. It tries to show that one player gets more than
/// the claim allows.
class Refuter {
 public:
  /// Below the first position, it lists no more moves than these.
  static constexpr std::size_t kFewMoves = 40;
  /// It takes about this long to find the short input that a move leads to, and to answer it.
  static constexpr UInt kStepsForAMove = 500;

  Refuter(game::Rules& rules, inputs::InputMaker& maker, Meter& meter, QuickSolution claim, UInt seed)
      : rules_(rules),
        meter_(meter),
        claim_(std::move(claim)),
        finder_(rules, maker, meter),
        marks_(rules.traits().constants),
        rng_(seed) {}

  /// Looks at up to this many of the sample's first moves, and at a few further down.
  std::optional<Flaw> test(const Sample& sample, std::size_t most_moves);
  /// The inputs on which the claim has been compared with itself, and agreed. One may be counted twice.
  [[nodiscard]] const InputRange& consistent() const { return consistent_; }

 private:
  // A player, and the least that the player is said to get.
  struct Goal {
    game::Player player;
    Wide worth;
  };
  struct Witness {
    Claimed claimed;
    ValueRange range;
  };

  std::optional<Flaw> refute(const Sample& sample, std::size_t most_moves);
  bool is_sure_of(const Claimed& claimed, ValueRange range);

  bool reaches(game::PositionView position, Goal goal);
  std::optional<bool> reaches_by_claim(game::PositionView position, Goal goal);
  bool reaches_by_moves(game::PositionView position, Goal goal, std::size_t most_moves);
  bool reaches_after(const game::MoveList& list, std::size_t index, game::Player mover, Goal goal);
  bool reaches_by_a_far_move(game::PositionView position, Goal goal, std::size_t choices);
  bool list_moves(game::PositionView position, game::MoveCursor& cursor, std::size_t most, game::MoveList& list);
  UInt draw_option();

  game::Rules& rules_;
  Meter& meter_;
  QuickSolution claim_;
  InputFinder finder_;
  inputs::Marks marks_;
  Rng rng_;
  InputRange consistent_;

  // These belong to the test of one input.
  const inputs::MadeInput* input_ = nullptr;
  std::vector<std::string> line_;   // the moves from that input to the current position
  std::vector<Witness> witnesses_;  // those that the proof so far rests on
  UInt end_ = 0;                    // the count of steps at which the test gives up
  int positions_left_ = 0;          // that are no inputs, below the current first move
  bool has_compared_ = false;
};

}  // namespace whowins::oracle
