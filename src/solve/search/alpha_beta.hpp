#pragma once

#include "solve/search/move_stack.hpp"
#include "solve/search/search.hpp"

namespace whowins::search {

/// No value reaches this, so it can stand for a bound that is not known.
inline constexpr Int kInfinity = kIntMax;

/// Alpha-beta over a table of bounds. With values of -1, 0 and 1 that is win/lose search with an early exit. On
/// meeting a cycle it hands over to retrograde analysis, so nothing that depends on the path is ever stored.
class AlphaBeta final : public Search {
 public:
  AlphaBeta(game::Rules& rules, Meter& meter, bool uses_canonical);

  Int value(game::PositionView position) override;
  Winner winner(game::PositionView position) override;
  void forget() override;
  std::unique_ptr<game::Strategy> strategy(game::Case entered, Fallback fallback) override;

  /// What is known of a position, without any search.
  const Entry& bounds(game::PositionView position) { return entry_of(position); }
  /// What the position is looked up by.
  std::string key_of(game::PositionView position);

 private:
  friend class Retrograde;

  // From the mover's side, as all values in here are.
  struct Window {
    Int alpha;
    Int beta;
  };
  struct Frame {
    Entry* entry = nullptr;
    Window window{};
    Int best = 0;
    MoveStack::Level level;
    std::size_t next_move = 0;
    std::size_t position_offset = 0;
    std::uint32_t position_size = 0;
    std::uint16_t batches = 0;
    std::int8_t mover = 0;
  };

  [[nodiscard]] Key key(game::Bytes bytes, game::Player mover) const {
    return {bytes, !symmetric_ && mover == game::kBob};
  }
  Entry& entry_of(const Key& key);
  Entry& entry_of(game::PositionView position);
  const Entry& narrow(game::PositionView position, Window window);
  bool descend();
  void push(Entry& entry, const game::Move& move, Window window);
  void next_batch(Frame& frame);
  bool settle(Frame& frame, const game::Move& move, const Entry& child);
  void pop();
  void unwind();
  void record(Entry& entry, Int lo, Int hi);
  Int checked(Wide value, game::Bytes position) {
    if (value >= kInfinity || value <= -kInfinity) overflow(position);
    return static_cast<Int>(value);
  }
  [[noreturn]] void overflow(game::Bytes position);
  [[nodiscard]] game::Bytes position_of(const Frame& frame) const {
    return moves_.list.bytes.view(frame.position_offset, frame.position_size);
  }

  bool symmetric_;
  Int largest_;  // bounds the value of a new position
  MoveStack moves_;
  std::pmr::vector<Frame> frames_;
  std::vector<UInt> hashes_;
  ByteBuffer root_key_;
  std::uint32_t proofs_ = 0;
};

}  // namespace whowins::search
