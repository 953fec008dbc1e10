#pragma once

#include "game/rules.hpp"

namespace whowins::search {

/// The moves of every position on a depth-first path, a batch of each at a time. It lives on the heap, so a game may be
/// as deep as memory allows.
class MoveStack {
 public:
  /// Where one position's batch lies.
  struct Level {
    std::size_t first_move = 0;
    std::size_t first_byte = 0;
    std::size_t first_step = 0;  // of the cursor path at which its next batch starts
    bool exhausted = false;      // no batch follows this one
  };

  explicit MoveStack(Memory& memory) : list(memory), paths_(&memory) {}

  /// Starts a level on top, with no moves yet.
  [[nodiscard]] Level open() const { return {list.moves.size(), list.bytes.size(), paths_.size()}; }

  /// Replaces the top level's batch with what `expand(position, cursor)` appends to the list.
  template <class Expand>
  void next_batch(Level& level, game::Bytes position, const Expand& expand) {
    position_.assign(position);  // The position may lie in the list, which may move.
    cursor_.path.assign(paths_.begin() + static_cast<std::ptrdiff_t>(level.first_step), paths_.end());
    close(level);
    expand(game::Bytes(position_), cursor_);
    level.exhausted = cursor_.done;
    if (!cursor_.done) paths_.insert(paths_.end(), cursor_.path.begin(), cursor_.path.end());
  }

  /// Appends to the top level's batch from a path of the caller's, and leaves the place of its next batch as it is.
  template <class Expand>
  void list_from(const std::vector<UInt>& path, game::Bytes position, const Expand& expand) {
    position_.assign(position);
    cursor_.path = path;
    expand(game::Bytes(position_), cursor_);
  }

  /// Drops this level's batch, and all above it.
  void close(const Level& level) {
    list.moves.truncate(level.first_move);
    list.bytes.truncate(level.first_byte);
    paths_.resize(level.first_step);
  }

  void clear() { close({}); }
  /// Clears the stack and gives its memory back.
  void release() {
    clear();
    list.moves.release();
    list.bytes.release();
    paths_.shrink_to_fit();
  }

  game::MoveList list;

 private:
  std::pmr::vector<UInt> paths_;
  game::MoveCursor cursor_;
  std::string position_;
};

}  // namespace whowins::search
