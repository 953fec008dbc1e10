// Makes `move` hand each of its moves to the search, instead of returning one.
#pragma once

#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// The operands of `Primitive::offer`.
enum OfferPart : std::uint8_t {
  offered_position,  // nothing if the move ends the game
  offered_points,    // for the mover, with any payoff
  offered_mover,     // who moves next: nothing for the opponent, and `DRAW` if the game is over
  offered_options,   // a tuple of the ints in the options that the move took, as far as they are known
};

/// Turns each way to end the move into an `offer`. The function then returns if the search wants no more, and else
/// rejects, so that the next way is tried. Its play must have been inlined.
void offer_moves(Program& program, Function& move, const lang::SourceFile& file);

/// For an answer or a claim that calls `move` as a helper, where points and turns do not count. Its play must have been
/// inlined.
void ignore_play(Function& answer);

/// Whether the function runs another that scores, sets the turn or ends the game.
bool delegates_play(const Program& program, const Function& function);

}  // namespace whowins::ir
