#include "inputs/box.hpp"

#include <cassert>
#include <limits>

namespace whowins::inputs {
namespace {

// Counts outwards from the value nearest 0: 0, 1, -1, 2, -2 and so on.
Int nth_simplest(game::Bounds bounds, UInt n) {
  if (bounds.lo >= 0) return static_cast<Int>(static_cast<UInt>(bounds.lo) + n);
  if (bounds.hi <= 0) return static_cast<Int>(static_cast<UInt>(bounds.hi) - n);

  // The signs alternate until the shorter side ends, and then the longer side goes on alone.
  const UInt paired = std::min(magnitude(bounds.lo), magnitude(bounds.hi));
  const bool alternates = n <= 2 * paired;
  const bool is_positive = alternates ? n % 2 == 1 : magnitude(bounds.hi) > paired;
  const UInt size = alternates ? (n + 1) / 2 : n - paired;
  return static_cast<Int>(is_positive ? size : 0 - size);
}

// Cuts the bounds down to the values whose magnitude, plus `offset`, is at most `cap`. If that keeps any out, `next`
// is lowered to the cap that would let in one more.
game::Bounds cut_to(const Draw& draw, UInt cap, UInt offset, std::optional<UInt>& next) {
  const UInt least = magnitude(draw.simplest()) + offset;
  const UInt most = std::max(magnitude(draw.bounds.lo), magnitude(draw.bounds.hi)) + offset;
  if (most > cap) next = std::min(next.value_or(std::numeric_limits<UInt>::max()), std::max(cap + 1, least));
  if (least > cap) throw NoInput();

  const Wide reach = cap - offset;
  return {nearest_within(-reach, draw.bounds), nearest_within(reach, draw.bounds)};
}

}  // namespace

bool BoxWalk::advance() {
  // The wheels that the last input did not reach are gone with it.
  wheels_.resize(used_);
  used_ = 0;
  if (!has_started_) {
    has_started_ = true;
    return true;
  }

  while (!wheels_.empty() && wheels_.back().position == wheels_.back().last) wheels_.pop_back();
  if (wheels_.empty()) return false;
  ++wheels_.back().position;
  return true;
}

game::Bounds BoxWalk::within_box(const Draw& draw) {
  switch (draw.role) {
    case Role::size: return cut_to(draw, box_.length, 0, next_length_);
    case Role::number:
    case Role::element: return draw.is_pinned ? draw.bounds : cut_to(draw, box_.magnitude, 0, next_magnitude_);
    case Role::letter: return cut_to(draw, box_.magnitude, 1, next_magnitude_);  // the first letter has the index 0
    case Role::parent:
    case Role::vertex: return draw.bounds;
    case Role::shuffle: return {0, 0};
  }
  __builtin_unreachable();
}

Int BoxWalk::pick(const Draw& draw) {
  const game::Bounds bounds = within_box(draw);
  assert(bounds.lo <= bounds.hi);

  if (used_ == wheels_.size()) wheels_.push_back({0, distance_between(bounds.lo, bounds.hi)});
  return nth_simplest(bounds, wheels_[used_++].position);
}

}  // namespace whowins::inputs
