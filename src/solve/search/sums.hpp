#pragma once

#include "solve/search/move_stack.hpp"
#include "solve/search/sum_search.hpp"

namespace whowins::search {

/// Sprague-Grundy: a part is worth the least number that none of its moves is worth, and a sum the xor of its parts.
class Sums final : public SumSearch {
 public:
  Sums(game::Rules& rules, Meter& meter);

  void forget() override;
  Int grundy(game::Bytes part) override;
  game::MoveCursor way_to(game::Bytes /*part*/, Int /*value*/) override { return {}; }

 private:
  struct Frame {
    Entry* entry = nullptr;
    MoveStack::Level level;
    std::size_t next_move = 0;
    std::size_t done_bytes = 0;    // of that move's parts
    Int sum = 0;                   // of those
    std::size_t first_option = 0;  // in `options_`
  };

  Entry& entry_of(game::Bytes part);
  void push(Entry& entry);
  void descend();
  Entry* first_unknown_part(Frame& frame);

  MoveStack moves_;
  std::pmr::vector<Frame> frames_;
  std::pmr::vector<Int> options_;
};

}  // namespace whowins::search
