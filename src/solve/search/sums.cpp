#include "solve/search/sums.hpp"

#include "base/numbers.hpp"

namespace whowins::search {
namespace {

// The number of an entry is 1 more than the Grundy value of its part, once that is known.
bool is_known(const Entry& part) { return part.number != 0; }
Int grundy_of(const Entry& part) { return Int{part.number} - 1; }

void set_grundy(Entry& part, Int value) {
  if (value >= UINT32_MAX) throw OutOfMemory("a Grundy value may have up to 32 bits");
  part.number = static_cast<std::uint32_t>(value + 1);
}

// Looking a part up in the table costs about this many steps.
constexpr UInt kStepsForAPart = 2;

}  // namespace

Sums::Sums(game::Rules& rules, Meter& meter, Style style)
    : SumSearch(rules, meter, /*may_tabulate=*/style == Style::fast),
      moves_(meter.memory()),
      frames_(&meter.memory()),
      options_(&meter.memory()) {}

void Sums::forget() {
  SumSearch::forget();
  moves_.release();
  frames_.shrink_to_fit();
  options_.shrink_to_fit();
}

Int Sums::grundy(game::Bytes part) {
  if (const std::optional<Int> found = tabulated({part}, game::Precision::exact)) return *found;

  Entry& root = entry_of(part);
  if (is_known(root)) return grundy_of(root);

  try {
    push(root);
    descend();
  } catch (...) {
    for (; !frames_.empty(); frames_.pop_back()) frames_.back().entry->on_stack = false;
    moves_.clear();
    options_.clear();
    throw;
  }
  return grundy_of(root);
}

void Sums::push(Entry& entry) {
  if (entry.on_stack != 0) {
    throw rules_.fault("a part can be reached from itself", rules_.show_part(entry.key()),
                       "every move must use something up; for endless play write move()");
  }

  const MoveStack::Level level = moves_.open();
  frames_.push_back({.entry = &entry, .level = level, .next_move = level.first_move, .first_option = options_.size()});
  entry.on_stack = true;
}

void Sums::descend() {
  // Every move is needed, but a batch stays on the stack while its parts are searched, so it is kept small.
  constexpr std::size_t kBatch = 32;
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    if (Entry* unknown = first_unknown_part(frame)) {
      push(*unknown);
    } else if (!frame.level.exhausted) {
      moves_.next_batch(frame.level, frame.entry->key(), [&](game::Bytes part, game::MoveCursor& cursor) {
        rules_.expand_part(part, cursor, kBatch, moves_.list);
      });
      frame.next_move = frame.level.first_move;
    } else {
      set_grundy(*frame.entry, mex(std::span(options_).subspan(frame.first_option)));
      frame.entry->on_stack = false;
      options_.resize(frame.first_option);
      moves_.close(frame.level);
      frames_.pop_back();
    }
  }
}

// Adds up the moves of the batch as far as their parts are known. Returns null if they all are.
Entry* Sums::first_unknown_part(Frame& frame) {
  for (const game::MoveList& list = moves_.list; frame.next_move < list.moves.size(); ++frame.next_move) {
    const game::Bytes all = list.position(list.moves[frame.next_move]).bytes;
    for (game::PartList parts(all.substr(frame.done_bytes)); !parts.empty();
         frame.done_bytes = all.size() - parts.rest().size()) {
      meter_.spend(kStepsForAPart);
      Entry& part = entry_of(parts.take());
      if (!is_known(part)) return &part;
      frame.sum ^= grundy_of(part);
    }
    options_.push_back(std::exchange(frame.sum, 0));
    frame.done_bytes = 0;
  }
  return nullptr;
}

}  // namespace whowins::search
