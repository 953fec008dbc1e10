#include "inputs/box.hpp"

namespace whowins::inputs {
namespace {

// Counts outwards from the value nearest 0: 0, 1, -1, 2, -2 and so on.
Int nth_simplest(game::Bounds bounds, UInt n) {
  if (bounds.lo >= 0) return static_cast<Int>(static_cast<UInt>(bounds.lo) + n);
  if (bounds.hi <= 0) return static_cast<Int>(static_cast<UInt>(bounds.hi) - n);
  const UInt paired = std::min(magnitude(bounds.lo), magnitude(bounds.hi));
  const bool is_positive = n <= 2 * paired ? n % 2 == 1 : magnitude(bounds.hi) > paired;
  const UInt size = n <= 2 * paired ? (n + 1) / 2 : n - paired;
  return static_cast<Int>(is_positive ? size : 0 - size);
}

}  // namespace

bool BoxWalk::advance() {
  wheels_.resize(std::exchange(used_, 0));
  if (!std::exchange(started_, true)) return true;
  while (!wheels_.empty() && wheels_.back().turned == wheels_.back().last) wheels_.pop_back();
  if (!wheels_.empty()) ++wheels_.back().turned;
  return !wheels_.empty();
}

game::Bounds BoxWalk::within_box(const Draw& draw) {
  if (draw.role == Role::shuffle) return {0, 0};
  const bool is_size = draw.role == Role::size;
  if (draw.role > Role::letter || (draw.is_pinned && !is_size)) return draw.bounds;
  const UInt offset = draw.role == Role::letter ? 1 : 0;  // letter 0 is the first
  const UInt cap = is_size ? box_.length : box_.magnitude;
  if (std::max(magnitude(draw.bounds.lo), magnitude(draw.bounds.hi)) + offset > cap) {
    std::optional<UInt>& next = is_size ? next_length_ : next_magnitude_;
    next = std::min(next.value_or(~UInt{0}), std::max(cap + 1, magnitude(draw.simplest()) + offset));
  }
  if (magnitude(draw.simplest()) + offset > cap) throw NoInput();
  const Wide reach = cap - offset;
  return {static_cast<Int>(std::max<Wide>(draw.bounds.lo, -reach)),
          static_cast<Int>(std::min<Wide>(draw.bounds.hi, reach))};
}

Int BoxWalk::pick(const Draw& draw) {
  const game::Bounds bounds = within_box(draw);
  if (used_ == wheels_.size()) wheels_.push_back({0, static_cast<UInt>(bounds.hi) - static_cast<UInt>(bounds.lo)});
  return nth_simplest(bounds, wheels_[used_++].turned);
}

}  // namespace whowins::inputs
