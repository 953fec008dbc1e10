#pragma once

#include "solve/search/move_stack.hpp"
#include "solve/search/sum_search.hpp"

namespace whowins::search {

/// Finds the Grundy value of a part by depth-first search: it is the least number that none of its moves is worth.
class Sums final : public SumSearch {
 public:
  Sums(game::Rules& rules, Meter& meter, Style style = Style::fast);

  void forget() override;
  Int grundy(game::Bytes part) override;
  game::MoveCursor way_to(game::Bytes /*part*/, Int /*value*/) override { return {}; }

 private:
  // A part on the path from the root.
  struct Frame {
    Entry* entry = nullptr;
    MoveStack::Level level;
    std::size_t next_move = 0;     // the first of its batch whose value is not known
    std::size_t done_bytes = 0;    // how much of that move's `PartList` has known values
    Int sum = 0;                   // the xor of those values
    std::size_t first_option = 0;  // where the values of its earlier moves start in `options_`
  };

  Entry& entry_of(game::Bytes part) { return table_.entry_of({part, /*bob_moves=*/false}); }
  void push(Entry& entry);
  void descend();
  Entry* first_unknown_part(Frame& frame);

  MoveStack moves_;
  std::pmr::vector<Frame> frames_;
  std::pmr::vector<Int> options_;
};

}  // namespace whowins::search
