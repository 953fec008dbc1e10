#include "solve/search/alpha_beta.hpp"

#include <algorithm>
#include <cassert>

#include "solve/search/retrograde.hpp"

namespace whowins::search {
namespace {

// A small first batch wastes little where an early move wins. Larger ones hide the table's cache misses.
constexpr std::size_t kFirstBatch = 1;
constexpr unsigned kMostDoublings = 5;

// Scores can bring a position up under ever new windows. After this many it is solved exactly, once and for all.
constexpr unsigned kMostSearches = 5;

// Looking a move up in the table costs about this many steps, on top of those that the rules spend to make it.
constexpr UInt kStepsForAMove = 4;

// Adds points to a bound, which may be infinite.
Int shifted(Int bound, Wide points) {
  if (bound == kInfinity || bound == -kInfinity) return bound;
  return static_cast<Int>(std::clamp<Wide>(bound + points, -kInfinity, kInfinity));
}

}  // namespace

AlphaBeta::AlphaBeta(game::Rules& rules, Meter& meter, bool uses_canonical)
    : TreeSearch(rules, meter, uses_canonical), moves_(meter.memory()), frames_(&meter.memory()) {
  moves_.list.with_keys = uses_canonical;
}

void AlphaBeta::forget() {
  TreeSearch::forget();
  moves_.release();
  frames_.shrink_to_fit();
}

Int AlphaBeta::value(game::PositionView position) {
  const Int value = position.mover * narrow(position, {-kInfinity, kInfinity}).lo;
  return value == endless_worth() ? rules_.endless_payoff().value_or(0) : value;
}

Winner AlphaBeta::winner(game::PositionView position) {
  const Entry& entry = narrow(position, {-1, 1});
  if (entry.lo > 0) return winner_of(position.mover);
  if (entry.hi < 0) return winner_of(-position.mover);
  return Winner::draw;
}

// Searches until the position's bounds meet, or lie outside the window.
const Entry& AlphaBeta::narrow(game::PositionView position, Window window) {
  Entry& root = entry_of(position);
  if (root.lo == root.hi || root.lo >= window.beta || root.hi <= window.alpha) return root;

  // Bounds cannot tell an infinite value from one that is unknown, and every move must be seen to score the right way.
  if (magnitude(endless_worth()) == kInfinity) {
    solve_by_retrograde_analysis(*this, position);
    return root;
  }

  // The root is pushed as if a move had led to it.
  assert(frames_.empty() && moves_.list.bytes.size() == 0);
  moves_.list.bytes.append(position.bytes);
  bool met_cycle = false;
  try {
    push(root, {.position_size = static_cast<std::uint32_t>(position.bytes.size()), .next = position.mover}, window);
    met_cycle = !descend();
  } catch (...) {
    unwind();
    throw;
  }
  unwind();

  if (met_cycle) solve_by_retrograde_analysis(*this, position);
  return root;
}

void AlphaBeta::unwind() {
  for (; !frames_.empty(); frames_.pop_back()) frames_.back().entry->on_stack = false;
  moves_.clear();
}

// Searches until the stack is empty. Returns false, with the stack as it is, on meeting a cycle.
bool AlphaBeta::descend() {
  const game::MoveList& list = moves_.list;
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    const bool batch_is_done = frame.next_move == list.moves.size();
    if (frame.best >= frame.window.beta || (batch_is_done && frame.level.exhausted)) {
      pop();
    } else if (batch_is_done) {
      next_batch(frame);
    } else {
      const game::Move& move = list.moves[frame.next_move];
      Entry& child = entry_of(key(list.key(move), move.next));
      if (settle(frame, move, child)) {
        ++frame.next_move;
        continue;
      }

      if (child.on_stack != 0 && rules_.traits().scores) {
        throw rules_.fault(
            "a position can be reached from itself, in a game that is played for points",
            rules_.show(list.position(move).bytes),
            "make every move use something up, or say with endless() in start() whom endless play favours");
      }
      if (child.on_stack != 0) return false;

      // The child is searched in what is left of the window, less the points of the move.
      const Window mine{shifted(std::max(frame.window.alpha, frame.best), -Wide{move.points}),
                        shifted(frame.window.beta, -Wide{move.points})};
      const bool is_degenerate = mine.alpha >= mine.beta;  // only where the scores come close to overflowing
      const Window childs = move.next == frame.mover ? mine : Window{-mine.beta, -mine.alpha};
      push(child, move, is_degenerate ? Window{-kInfinity, kInfinity} : childs);
    }
  }
  return true;
}

void AlphaBeta::push(Entry& entry, const game::Move& move, Window window) {
  if (entry.searches == kMostSearches) {
    window = {-kInfinity, kInfinity};
  } else {
    ++entry.searches;
  }

  const MoveStack::Level level = moves_.open();
  frames_.push_back({.entry = &entry,
                     .window = {std::max(window.alpha, +entry.lo), std::min(window.beta, +entry.hi)},
                     .best = -kInfinity,
                     .level = level,
                     .next_move = level.first_move,
                     .position_offset = move.offset,
                     .position_size = move.position_size,
                     .mover = static_cast<std::int8_t>(move.next)});
  entry.on_stack = true;
}

// Lists more moves, and keeps those that the table cannot settle. A move that it does settle often ends the frame, and
// then none of them needs searching.
void AlphaBeta::next_batch(Frame& frame) {
  game::MoveList& list = moves_.list;
  const bool is_first = frame.doublings == 0;
  const std::size_t most = kFirstBatch << frame.doublings;
  if (frame.doublings < kMostDoublings) ++frame.doublings;
  moves_.next_batch(frame.level, position_of(frame), [&](game::Bytes position, game::MoveCursor& cursor) {
    rules_.expand({position, frame.mover}, cursor, most, list);
  });
  const std::span<game::Move> batch = std::span(list.moves).subspan(frame.level.first_move);
  meter_.spend(kStepsForAMove * batch.size());
  frame.next_move = frame.level.first_move;

  // A position without moves has an exact value, whatever the window is.
  if (batch.empty() && is_first) {
    frame.best =
        checked_value(Wide{frame.mover} * rules_.payoff({position_of(frame), frame.mover}), position_of(frame));
    frame.window = {-kInfinity, kInfinity};
    return;
  }

  // The cache misses of the whole batch overlap: first those of its slots, and then those of its entries.
  hashes_.resize(std::max(hashes_.size(), batch.size()));
  for (std::size_t k = 0; k < batch.size(); ++k) {
    hashes_[k] = key(list.key(batch[k]), batch[k].next).hash;
    __builtin_prefetch(table_.slot_for(hashes_[k]));
  }
  for (std::size_t k = 0; k < batch.size(); ++k) __builtin_prefetch(table_.likely_entry(hashes_[k]));

  std::size_t open = 0;
  for (std::size_t k = 0; k < batch.size() && frame.best < frame.window.beta; ++k) {
    const game::Move& move = batch[k];
    if (move.next == game::kNobody) {
      frame.best =
          std::max(frame.best, checked_value(move.points + Wide{frame.mover} * move.payoff, position_of(frame)));
    } else if (const Entry* child = table_.find({list.key(move), marks_bob(move.next), hashes_[k]});
               child == nullptr || !settle(frame, move, *child)) {
      batch[open++] = move;
    }
  }
  list.moves.resize(frame.level.first_move + open);
}

// Counts the move and returns true if the child's bounds say all that matters in the frame's window.
inline bool AlphaBeta::settle(Frame& frame, const game::Move& move, const Entry& child) {
  const bool same_mover = move.next == frame.mover;
  const Int lo = same_mover ? child.lo : -child.hi;
  const Int hi = same_mover ? child.hi : -child.lo;
  if (move.points == 0) {  // the usual case needs no wide arithmetic
    if (lo != hi && lo < frame.window.beta && hi > std::max(frame.window.alpha, frame.best)) return false;
    frame.best = std::max(frame.best, lo >= frame.window.beta ? lo : hi);
    return true;
  }

  const bool cuts_off = lo != -kInfinity && Wide{lo} + move.points >= frame.window.beta;
  const bool falls_short = hi != kInfinity && Wide{hi} + move.points <= std::max(frame.window.alpha, frame.best);
  if (lo != hi && !cuts_off && !falls_short) return false;
  frame.best = std::max(frame.best, checked_value(Wide{cuts_off ? lo : hi} + move.points, position_of(frame)));
  return true;
}

// Records what the top frame has proved: a best value outside its window is only a bound.
void AlphaBeta::pop() {
  const Frame& frame = frames_.back();
  Entry& entry = *frame.entry;
  record(entry, frame.best > frame.window.alpha ? frame.best : entry.lo,
         frame.best < frame.window.beta ? frame.best : entry.hi);
  entry.on_stack = false;
  moves_.close(frame.level);
  frames_.pop_back();

  if (frames_.empty()) return;
  Frame& parent = frames_.back();
  if (settle(parent, moves_.list.moves[parent.next_move], entry)) ++parent.next_move;
}

}  // namespace whowins::search
