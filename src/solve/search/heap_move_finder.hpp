#pragma once

#include <map>
#include <optional>
#include <utility>

#include "game/heap_rules.hpp"
#include "game/rules.hpp"

namespace whowins::search {

/// Finds where a rule file lists a given move of a heap, which may have too many moves to go through.
///
/// It knows nothing of the file's calls of `choose`. It lists the moves of one small heap, and guesses that a large one
/// has them in the same places, with the splits evenly spaced by their smaller part. Each guess is tried on the rules,
/// and if it is wrong the moves are listed from the first.
class HeapMoveFinder {
 public:
  /// The parts of `rules` must be heaps, of which no move takes more than `most_taken` or leaves more than two.
  HeapMoveFinder(game::Rules& rules, Memory& memory, std::size_t most_taken)
      : rules_(rules), memory_(memory), most_taken_(most_taken), list_(memory) {}

  /// A cursor from which `Rules::expand_part` gives this move first. It is done if the rules have no such move.
  game::MoveCursor find(game::Bytes part, const game::HeapMove& move);

 private:
  std::optional<game::HeapMove> next_move(game::Bytes part, game::MoveCursor& cursor);
  void list_small_heap();
  [[nodiscard]] game::MoveCursor guess(const game::HeapMove& move) const;

  game::Rules& rules_;
  Memory& memory_;
  std::size_t most_taken_;
  game::MoveList list_;
  std::map<std::pair<Int, Int>, std::vector<UInt>> paths_;  // in the small heap, by the tokens taken and smaller part
};

}  // namespace whowins::search
