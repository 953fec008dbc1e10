#include "solve/search/heap_move_finder.hpp"

#include <algorithm>

namespace whowins::search {
namespace {

// The spacing of splits is measured between this smaller part and the next. Lower ones will not do, because the cursor
// of the first split may stand at a choice before it that the rules reject.
constexpr Int kMeasuredSplit = 2;

}  // namespace

game::MoveCursor HeapMoveFinder::find(game::Bytes part, const game::HeapMove& move) {
  if (paths_.empty()) list_small_heap();
  game::MoveCursor guessed = guess(move);
  if (game::MoveCursor trial = guessed; next_move(part, trial) == move) return guessed;

  for (game::MoveCursor cursor; !cursor.done;) {
    game::MoveCursor before = cursor;
    if (next_move(part, cursor) == move) return before;
  }
  return {.done = true};
}

// Lists one move, and tells what it does from the heaps that it leaves.
std::optional<game::HeapMove> HeapMoveFinder::next_move(game::Bytes part, game::MoveCursor& cursor) {
  list_.clear();
  rules_.expand_part(part, cursor, 1, list_);
  if (list_.moves.empty()) return std::nullopt;

  game::HeapMove move{.taken = rules_.heap_size(part)};
  for (game::PartList left(list_.position(list_.moves[0]).bytes); !left.empty();) {
    const Int size = rules_.heap_size(left.take());
    move.taken -= size;
    move.smaller = std::max(move.smaller, std::min(size, move.larger));
    move.larger = std::max(move.larger, size);
  }
  return move;
}

void HeapMoveFinder::list_small_heap() {
  // Whatever is taken, the rest can still be split unequally with both of the measured parts.
  ByteBuffer heap(memory_);
  rules_.append_heap(static_cast<Int>(most_taken_) + 2 * (kMeasuredSplit + 1) + 1, heap);

  for (game::MoveCursor cursor; !cursor.done;) {
    std::vector<UInt> path = cursor.path;
    const std::optional<game::HeapMove> move = next_move(heap.from(0), cursor);
    if (move && move->smaller <= kMeasuredSplit + 1) paths_.try_emplace({move->taken, move->smaller}, std::move(path));
  }
}

// Without a guess, the cursor stands at the first move.
game::MoveCursor HeapMoveFinder::guess(const game::HeapMove& move) const {
  if (const auto same = paths_.find({move.taken, move.smaller}); same != paths_.end()) return {same->second};

  const auto measured = paths_.find({move.taken, kMeasuredSplit});
  const auto next = paths_.find({move.taken, kMeasuredSplit + 1});
  if (move.smaller < kMeasuredSplit || measured == paths_.end() || next == paths_.end()) return {};

  // A cursor may leave out the choices at its end that take their first option.
  std::vector<UInt> path = measured->second;
  path.resize(std::max(path.size(), next->second.size()));
  for (std::size_t k = 0; k < next->second.size(); ++k) {
    path[k] += static_cast<UInt>(move.smaller - kMeasuredSplit) * (next->second[k] - path[k]);
  }
  return {std::move(path)};
}

}  // namespace whowins::search
