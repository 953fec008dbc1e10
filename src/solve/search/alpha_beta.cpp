#include "solve/search/alpha_beta.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "solve/search/retrograde.hpp"

namespace whowins::search {
namespace {

// Scores can bring a position up under ever new windows. After this many it is solved exactly, once and for all.
constexpr unsigned kMostSearches = 5;

// Looking a move up in the table costs about this many steps, on top of those that the rules spend to make it.
constexpr UInt kStepsForAMove = 4;

// Moves are looked up in groups, which overlaps their cache misses. The rest of a group is wasted where one move wins,
// so a group is a small share of the moves before it.
constexpr std::size_t kLargestGroup = 16;
constexpr std::size_t kShareOfAGroup = 4;

// Adds points to a bound, which may be infinite.
Int shifted(Int bound, Wide points) {
  if (bound == kInfinity || bound == -kInfinity) return bound;
  return static_cast<Int>(std::clamp<Wide>(bound + points, -kInfinity, kInfinity));
}

}  // namespace

AlphaBeta::AlphaBeta(game::Rules& rules, Meter& meter, bool uses_canonical, Style style)
    : TreeSearch(rules, meter, uses_canonical, style),
      moves_(meter.memory()),
      frames_(&meter.memory()),
      order_(rules, style) {
  moves_.list.with_keys = uses_canonical;
  moves_.list.with_signatures = order_.ranks_moves();
}

void AlphaBeta::forget() {
  TreeSearch::forget();
  moves_.release();
  frames_.shrink_to_fit();
}

Int AlphaBeta::value(game::PositionView position) {
  if (is_tabulating()) {
    if (const std::optional<Int> found = tabulated(position, game::Precision::exact)) return position.mover * *found;
  }

  const Int value = position.mover * narrow(position, {-kInfinity, kInfinity}).lo;
  return value == endless_worth() ? rules_.endless_payoff().value_or(0) : value;
}

Winner AlphaBeta::winner(game::PositionView position) {
  if (is_tabulating()) {
    if (const std::optional<Int> found = tabulated(position, game::Precision::sign)) {
      return winner_of(position.mover * *found);
    }
  }

  const Bounds bounds = narrow(position, {-1, 1});
  if (bounds.lo > 0) return winner_of(position.mover);
  if (bounds.hi < 0) return winner_of(-position.mover);
  return Winner::draw;
}

// Searches until the position's bounds meet, or lie outside the window.
Bounds AlphaBeta::narrow(game::PositionView position, Window window) {
  Entry& root = entry_of(position);
  if (const Bounds known = bounds_of(root);
      known.lo == known.hi || known.lo >= window.beta || known.hi <= window.alpha) {
    return known;
  }

  // Bounds cannot tell an infinite value from one that is unknown, and every move must be seen to score the right way.
  if (magnitude(endless_worth()) == kInfinity) {
    solve_by_retrograde_analysis(*this, position);
    return bounds_of(root);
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
  return bounds_of(root);
}

void AlphaBeta::unwind() {
  for (; !frames_.empty(); frames_.pop_back()) frames_.back().entry->on_stack = false;
  moves_.clear();
}

// Counts the move and returns true if the child's bounds say all that matters in the frame's window.
[[gnu::always_inline]] inline bool AlphaBeta::settle(Frame& frame, const game::Move& move, const Entry& child) {
  const bool same_mover = move.next == frame.mover;
  const Bounds bounds = bounds_of(child);
  const Int lo = same_mover ? bounds.lo : -bounds.hi;
  const Int hi = same_mover ? bounds.hi : -bounds.lo;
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

void AlphaBeta::count_ending(Frame& frame, const game::Move& move) {
  frame.best = std::max(frame.best, checked_value(move.worth_of_ending(frame.mover), position_of(frame)));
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

  const Bounds known = bounds_of(entry);
  Frame& frame = frames_.emplace_back();
  frame.entry = &entry;
  frame.window = {std::max(window.alpha, known.lo), std::min(window.beta, known.hi)};
  frame.best = -kInfinity;
  frame.level = moves_.open();
  frame.next_move = frame.level.first_move;
  frame.position_offset = move.offset;
  frame.position_size = move.position_size;
  frame.mover = static_cast<std::int8_t>(move.next);
  frame.pushes_before = pushes_++;
  entry.on_stack = true;
}

// A move that has just won at once will most likely do so after the opponent's next try as well. Trying it first spares
// listing all the moves before it.
bool AlphaBeta::killer_cuts_off(Frame& frame) {
  std::vector<UInt>& killer = order_.killer(frames_.size());
  if (killer.empty()) return false;

  const game::MoveList& list = moves_.list;
  moves_.list_from(killer, position_of(frame), [&](game::Bytes position, game::MoveCursor& cursor) {
    rules_.expand({position, frame.mover}, cursor, 1, moves_.list);
  });
  if (list.moves.size() > frame.level.first_move && list.moves.back().next == game::kNobody) {
    count_ending(frame, list.moves.back());
  }
  moves_.close(frame.level);

  if (frame.best < frame.window.beta) killer.clear();
  return !killer.empty();
}

// Lists more moves, and sorts those that the table cannot settle. A move that it does settle often ends the frame, and
// then none of them needs searching.
void AlphaBeta::next_batch(Frame& frame) {
  if (!frame.has_moves && killer_cuts_off(frame)) return;

  // A batch holds all the moves of most positions, but stays on the stack while they are searched.
  constexpr std::size_t kMostMoves = 256;
  constexpr std::size_t kMostBytes = 8 << 10;
  // Where moves are not ranked, batches start with one move and double, which wastes little where an early one wins.
  constexpr unsigned kMostDoublings = 6;
  const std::size_t most_moves = order_.ranks_moves_at(frames_.size()) ? kMostMoves : std::size_t{1} << frame.doublings;
  if (frame.doublings < kMostDoublings) ++frame.doublings;

  game::MoveList& list = moves_.list;
  std::array<UInt, kLargestGroup> hashes;  // NOLINT(*-member-init): clearing it would take as long as a move
  std::size_t unsifted = 0;
  std::size_t listed = 0;
  const auto wants_more = [&] {
    const game::Move& move = list.moves.back();
    const UInt hash = hashes[unsifted++] = key(list.key(move), move.next).hash;
    __builtin_prefetch(table_.slot_for(hash));
    const bool ends_group = unsifted == kLargestGroup || unsifted > 1 + listed / kShareOfAGroup;
    if (ends_group || move.next == game::kNobody) sift(frame, std::span(hashes).first(std::exchange(unsifted, 0)));
    return ++listed < most_moves && frame.best < frame.window.beta &&
           list.bytes.size() - frame.level.first_byte < kMostBytes;
  };
  moves_.next_batch(frame.level, position_of(frame), [&](game::Bytes position, game::MoveCursor& cursor) {
    rules_.list_moves({position, frame.mover}, cursor, list, wants_more);
  });
  sift(frame, std::span(hashes).first(unsifted));
  meter_.spend(kStepsForAMove * listed);
  frame.next_move = frame.level.first_move;
  frame.has_moves |= listed > 0;

  if (!frame.has_moves) {
    // A position without moves has an exact value, whatever the window is.
    frame.best =
        checked_value(Wide{frame.mover} * rules_.payoff({position_of(frame), frame.mover}), position_of(frame));
    frame.window = {-kInfinity, kInfinity};
  } else if (frame.best < frame.window.beta) {
    order_.sort(std::span(list.moves).subspan(frame.level.first_move), list, situation_of(frame));
  }
}

// Counts those of the last moves that need no search, and takes them off the list. Their keys have these hashes.
void AlphaBeta::sift(Frame& frame, std::span<const UInt> hashes) {
  game::MoveList& list = moves_.list;
  const std::size_t first = list.moves.size() - hashes.size();
  std::array<const Entry*, kLargestGroup> children;  // NOLINT(*-member-init): only those that are set are read
  for (std::size_t k = 0; k < hashes.size(); ++k) __builtin_prefetch(children[k] = table_.likely_entry(hashes[k]));

  std::size_t open = first;
  for (std::size_t k = 0; k < hashes.size() && frame.best < frame.window.beta; ++k) {
    const game::Move& move = list.moves[first + k];
    if (move.next == game::kNobody) {
      count_ending(frame, move);
      if (frame.best >= frame.window.beta) order_.learn_killer(frames_.size(), list.path_of_ending);
    } else if (children[k] == nullptr || !children[k]->has({list.key(move), marks_bob(move.next), hashes[k]}) ||
               !settle(frame, move, *children[k])) {
      list.moves[open++] = move;
    }
  }
  list.moves.truncate(open);
}

// Records what the top frame has proved: a best value outside its window is only a bound.
void AlphaBeta::pop() {
  const Frame& frame = frames_.back();
  Entry& entry = *frame.entry;
  record(entry, {frame.best > frame.window.alpha ? frame.best : -kInfinity,
                 frame.best < frame.window.beta ? frame.best : kInfinity});
  entry.on_stack = false;
  moves_.close(frame.level);
  const UInt positions = pushes_ - frame.pushes_before;
  frames_.pop_back();

  if (frames_.empty()) return;
  Frame& parent = frames_.back();
  const game::Move& move = moves_.list.moves[parent.next_move];
  if (settle(parent, move, entry)) ++parent.next_move;
  order_.learn(move, situation_of(parent), parent.best >= parent.window.beta, positions);
}

}  // namespace whowins::search
