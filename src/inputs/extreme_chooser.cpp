#include "inputs/extreme_chooser.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace whowins::inputs {

ExtremeChooser::ExtremeChooser(Rng& rng, Dimensions dimensions, Filling filling)
    : rng_(rng), dimensions_(std::move(dimensions)), filling_(filling) {
  assert(!dimensions_.lengths.empty());
  if (filling == Filling::varied)
    varied_.emplace(rng, Scale{std::ranges::max(dimensions_.lengths), dimensions_.magnitude});
}

Int ExtremeChooser::pick(const Draw& draw) {
  if (varied_ && draw.role != Role::size) return varied_->pick(draw);

  const Wide reach = dimensions_.magnitude;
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

  const UInt length = dimensions_.lengths[std::min(order, dimensions_.lengths.size() - 1)];
  return nearest_within(std::min(length, draw.room_for_a_size()), draw.bounds);
}

Int ExtremeChooser::fill(const Draw& draw, game::Bounds bounds) {
  const auto next_between = [&](Int first, Int end) {
    if (draw.count == 1) return rng_.between(bounds.lo, bounds.hi);
    last_ = next_in_order(draw, draw.index == 0 ? first : last_, end, rng_);
    return last_;
  };

  switch (filling_) {
    case Filling::uniform:
    case Filling::varied: return rng_.between(bounds.lo, bounds.hi);
    case Filling::highest: return bounds.hi;
    case Filling::lowest: return bounds.lo;
    case Filling::ends: return rng_.one_in(2) ? bounds.lo : bounds.hi;
    case Filling::ascending: return next_between(bounds.lo, bounds.hi);
    case Filling::descending: return next_between(bounds.hi, bounds.lo);
  }
  __builtin_unreachable();
}

}  // namespace whowins::inputs
