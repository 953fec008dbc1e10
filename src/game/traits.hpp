#pragma once

#include <string>
#include <vector>

#include "base/integers.hpp"
#include "game/answer.hpp"
#include "input/field.hpp"

namespace whowins::game {

/// What the algorithms may assume of a game.
struct Traits {
  /// Moves may score points.
  bool scores = false;
  /// The position is a list of independent impartial parts.
  bool is_sum = false;
  /// The game is a sum whose part is one integer, with moves that depend on nothing else in the case.
  bool parts_are_heaps = false;
  /// A position is worth the same to whoever moves.
  bool symmetric = false;
  /// Nothing but a lack of moves ends the game, and the player who has none loses.
  bool last_move_wins = false;
  /// Every value is -1, 0 or 1.
  bool unit_values = false;
  /// The rule file defines canonical().
  bool has_canonical = false;
  /// That canonical() sorts, which says that the position has parts whose order does not matter.
  bool sorts_its_parts = false;
  /// The rule file calls show_as().
  bool has_drawing = false;
  /// The rule file defines answer(), so what is printed need not be a word for the winner.
  bool has_answer = false;
  /// This is false where that answer() ignores the value of the first position.
  bool needs_first_value = true;
  /// That answer() does no more with the value than to scale it, shift it and compare it.
  bool has_plain_answer = false;
  /// That answer() chooses, so a case may have several right answers.
  bool has_several_answers = false;
  /// The rule file defines claim(). A game without one may still have another known solution.
  bool has_claim = false;
  /// That claim takes variables of start() instead of the position.
  bool claims_on_input = false;
  /// Written inputs end their lines only where the rules say so.
  bool ends_its_lines = false;
  /// An answer may depend on the number of its case.
  bool numbers_its_cases = false;
  /// A case may keep a constant that an earlier case has set.
  bool carries_constants = false;
  input::CaseFormat format = input::CaseFormat::single;
  input::CaseCount count;
  Words words;
  /// The names of a position's values.
  std::vector<std::string> parameters;
  /// The names of the fields, in the order in which they are written.
  input::Vocabulary vocabulary;
  /// The ints that the rule file writes or keeps in a constant, each once and in ascending order.
  std::vector<Int> constants;
};

}  // namespace whowins::game
