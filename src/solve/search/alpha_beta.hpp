#pragma once

#include "solve/search/move_order.hpp"
#include "solve/search/move_stack.hpp"
#include "solve/search/tree_search.hpp"

namespace whowins::search {

/// Fail-soft alpha-beta search, with its stack on the heap. With values of -1, 0 and 1 it is win/lose search with an
/// early exit. On meeting a cycle it hands over to retrograde analysis, so nothing that depends on the path is stored.
class AlphaBeta final : public TreeSearch {
 public:
  AlphaBeta(game::Rules& rules, Meter& meter, bool uses_canonical, Style style = Style::fast);

  Int value(game::PositionView position) override;
  Winner winner(game::PositionView position) override;
  void forget() override;

 private:
  // Windows, and all other values in here, are from the mover's side.
  struct Window {
    Int alpha;
    Int beta;
  };

  // A position on the path from the root.
  struct Frame {
    Entry* entry = nullptr;
    Window window{};
    Int best = 0;  // over the moves that are settled
    MoveStack::Level level;
    std::size_t next_move = 0;        // the first of its batch that is not settled
    std::size_t position_offset = 0;  // in the bytes of the move stack
    UInt pushes_before = 0;
    std::uint32_t position_size = 0;
    std::uint8_t doublings = 0;  // of the size of its batches
    std::int8_t mover = 0;
    bool has_moves = false;
  };

  Bounds narrow(game::PositionView position, Window window);
  bool descend();
  void push(Entry& entry, const game::Move& move, Window window);
  bool killer_cuts_off(Frame& frame);
  void next_batch(Frame& frame);
  void sift(Frame& frame, std::span<const UInt> hashes);
  bool settle(Frame& frame, const game::Move& move, const Entry& child);
  void count_ending(Frame& frame, const game::Move& move);
  void pop();
  void unwind();
  [[nodiscard]] game::Bytes position_of(const Frame& frame) const {
    return moves_.list.bytes.view(frame.position_offset, frame.position_size);
  }
  [[nodiscard]] MoveOrder::Situation situation_of(const Frame& top) const {
    return {.mover = top.mover, .depth = frames_.size()};
  }

  MoveStack moves_;
  std::pmr::vector<Frame> frames_;
  UInt pushes_ = 0;
  MoveOrder order_;
};

}  // namespace whowins::search
