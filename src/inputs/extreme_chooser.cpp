#include "inputs/extreme_chooser.hpp"

namespace whowins::inputs {

Int ExtremeChooser::pick(const Draw& draw) {
  const Wide reach = scale_.magnitude;
  switch (draw.role) {
    case Role::size: return size(draw);
    case Role::number:
    case Role::element: return fill(draw, {nearest_within(-reach, draw.bounds), nearest_within(reach, draw.bounds)});
    case Role::letter:
    case Role::parent: return fill(draw, draw.bounds);
    case Role::vertex: return rng_.between(draw.bounds.lo, draw.bounds.hi);
    case Role::shuffle: return filling_ == Filling::uniform ? rng_.between(1, kIntMax) : 0;
  }
  __builtin_unreachable();
}

Int ExtremeChooser::size(const Draw& draw) {
  const auto order = static_cast<std::size_t>(std::ranges::find(size_fields_, draw.field) - size_fields_.begin());
  if (order == size_fields_.size()) size_fields_.push_back(draw.field);

  if (only_size_ && order != *only_size_) return nearest_within(1, draw.bounds);
  return nearest_within(std::min(scale_.length, draw.room_for_a_size()), draw.bounds);
}

Int ExtremeChooser::fill(const Draw& draw, game::Bounds bounds) {
  const bool is_in_a_list = draw.count > 1;
  const auto step = [&] { return (Wide{bounds.hi} - bounds.lo) * draw.index / (draw.count - 1); };

  switch (filling_) {
    case Filling::uniform: return rng_.between(bounds.lo, bounds.hi);
    case Filling::highest: return bounds.hi;
    case Filling::lowest: return bounds.lo;
    case Filling::ends: return rng_.one_in(2) ? bounds.lo : bounds.hi;
    case Filling::ascending:
      return is_in_a_list ? static_cast<Int>(bounds.lo + step()) : rng_.between(bounds.lo, bounds.hi);
    case Filling::descending:
      return is_in_a_list ? static_cast<Int>(bounds.hi - step()) : rng_.between(bounds.lo, bounds.hi);
  }
  __builtin_unreachable();
}

}  // namespace whowins::inputs
