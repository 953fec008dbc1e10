#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "backend/vm/choices.hpp"
#include "base/numbers.hpp"
#include "base/stack.hpp"

namespace whowins::vm {

/// No value in a fused search may reach this, so that it fits a cell of the table.
inline constexpr Int kValueLimit = Int{1} << 62;

/// The positions from the root of a fused search to the one at the top, with how far the moves of each have got. A
/// position takes a few words, whatever lists its `move` has built. All calls are about the top one.
template <std::size_t MostAxes>
class SearchPath {
 public:
  struct Frame {
    /// The best value of its moves so far, for its mover. It is `-kValueLimit` before the first.
    Int best;
    /// What the move that is being valued adds to the next value: its points or, in a sum, the xor of its other parts.
    Int gain;
    // It has this many items on the stacks of these names.
    std::uint32_t waiting;
    std::uint32_t options;
    std::uint32_t grundy_values;
    std::uint8_t runs;  ///< How often its `move` has been stopped.
    bool bob_moves;
    bool has_moves_left;
    /// The next frame is no move of this one, which starts anew when that is done.
    bool ends_a_leg;

    [[nodiscard]] game::Player mover() const { return bob_moves ? game::kBob : game::kAlice; }
  };

  /// A move, or a part that a move in a sum leaves, which has been made but not yet looked up.
  struct Waiting {
    std::array<Int, MostAxes> point;
    Int gain;
    /// With nobody, it is a move that ends the game, or else the end of the parts of a move.
    game::Player next;
  };

  explicit SearchPath(Memory& memory)
      : frames_(memory), words_(memory), options_(memory), waiting_(memory), grundy_values_(memory) {}

  [[nodiscard]] bool empty() const { return frames_.empty(); }
  [[nodiscard]] std::size_t depth() const { return frames_.size(); }
  [[nodiscard]] Frame& top() const { return frames_.back(); }
  [[nodiscard]] std::span<const Int> last_words(std::size_t count) const { return words_.last(count); }

  /// Adds a position, and returns room for this many words that describe it.
  [[gnu::always_inline]] Int* push(game::Player mover, std::size_t words) {
    Int* room = words_.extend(words);
    begin(*frames_.extend(), mover);
    return room;
  }
  [[gnu::always_inline]] void pop(std::size_t words) {
    drop_moves();
    words_.pop(words);
    frames_.pop();
  }
  /// Forgets what has been done of its moves.
  void start_anew() {
    drop_moves();
    begin(top(), top().mover());
  }

  /// Has the next run of `move` go on where the last one was stopped.
  [[gnu::always_inline]] void resume(Machine& machine) const {
    machine.begin_choices(options_.last(top().options), {}, /*with_labels=*/false);
  }
  /// Ends that run. If it `is_stopped`, its other moves are still wanted.
  [[gnu::always_inline]] void suspend(Machine& machine, bool is_stopped) {
    Frame& frame = top();
    options_.pop(std::exchange(frame.options, 0));
    frame.has_moves_left = is_stopped && machine.has_other_way();
    if (frame.has_moves_left) {
      frame.options = static_cast<std::uint32_t>(machine.path_size());
      machine.write_path(options_.extend(frame.options));
      ++options_.back();
      ++frame.runs;
    }
    // The moves that wait must come off the stack in their order.
    if (frame.waiting > 1) std::ranges::reverse(waiting_.last(frame.waiting));
    machine.end_choices();
  }

  /// Starting `move` may take as long as making all its moves, as where it filters the neighbours of a vertex. So a run
  /// goes on past an unknown position, and has further moves wait. Doubling their number keeps the runs few, and
  /// beginning late keeps the moves that wait few on a long path.
  [[nodiscard]] bool lets_more_wait() const {
    constexpr unsigned kRunsWithoutWaiting = 8;
    return top().waiting < UInt{1} << top().runs >> kRunsWithoutWaiting;
  }
  void wait(std::span<const Int> point, Int gain, game::Player next) {
    waiting_.push({{}, gain, next});
    std::ranges::copy(point, waiting_.back().point.begin());
    ++top().waiting;
  }
  Waiting take_waiting() {
    const Waiting move = waiting_.back();
    waiting_.pop();
    --top().waiting;
    return move;
  }

  /// In a sum, notes the gain as the value of a move whose parts have all been counted.
  void end_parts() {
    grundy_values_.push(std::exchange(top().gain, 0));
    ++top().grundy_values;
  }
  [[nodiscard]] Int grundy_value() const { return mex(grundy_values_.last(top().grundy_values)); }

 private:
  [[gnu::always_inline]] static void begin(Frame& frame, game::Player mover) {
    frame = {.best = -kValueLimit, .bob_moves = mover == game::kBob, .has_moves_left = true};
  }
  [[gnu::always_inline]] void drop_moves() {
    options_.pop(top().options);
    waiting_.pop(top().waiting);
    grundy_values_.pop(top().grundy_values);
  }

  Stack<Frame> frames_;
  Stack<Int> words_;
  Stack<UInt> options_;  // the indices at which each `move` goes on
  Stack<Waiting> waiting_;
  Stack<Int> grundy_values_;
};

}  // namespace whowins::vm
