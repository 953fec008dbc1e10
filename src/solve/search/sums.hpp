#pragma once

#include "solve/search/move_stack.hpp"
#include "solve/search/search.hpp"

namespace whowins::search {

/// Sprague-Grundy: a part is worth the least number that none of its moves is worth, and a sum the xor of its parts.
class Sums final : public Search {
 public:
  Sums(game::Rules& rules, Meter& meter);

  Int value(game::PositionView position) override;
  void forget() override;

  Int grundy(game::Bytes part);
  /// Of a `PartList`.
  Int grundy_of_all(game::Bytes parts);
  /// Where to start looking for a move from a part to a lower value.
  game::MoveCursor way_to(game::Bytes part, Int value);

 private:
  struct Frame {
    Entry* entry = nullptr;
    MoveStack::Level level;
    std::size_t next_move = 0;
    std::size_t done_bytes = 0;    // of that move's parts
    Int sum = 0;                   // of those
    std::size_t first_option = 0;  // in `options_`
  };

  Int heap_of(game::Bytes part) { return rules_.show_part(part).items[0].number; }
  Entry& entry_of(game::Bytes part);
  void push(Entry& entry);
  void descend();
  Entry* first_unknown_part(Frame& frame);

  MoveStack moves_;
  std::pmr::vector<Frame> frames_;
  std::pmr::vector<Int> options_;
};

}  // namespace whowins::search
