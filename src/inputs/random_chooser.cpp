#include "inputs/random_chooser.hpp"

#include <array>
#include <bit>

#include "base/numbers.hpp"

namespace whowins::inputs {
namespace {

// Most problems ask for a simple graph, so half of all graphs are.
GraphShape draw_graph_shape(Rng& rng) {
  if (rng.one_in(2)) return GraphShape::simple;
  return rng.one_in(2) ? GraphShape::acyclic : GraphShape::any;
}

// Runs have any length, or else one that cuts the input into a few pieces.
UInt draw_run_length(Rng& rng, UInt input_length, std::size_t pieces) {
  constexpr UInt kLongestRun = 1 << 20;  // no list that is made is longer
  if (rng.one_in(2)) return 2 + rng.log_up_to(std::min(2 * input_length, kLongestRun));
  return 2 + std::min(input_length, kLongestRun) / pieces;
}

// A product of random factors up to 7 that is at most `limit`, and not far below it.
Wide smooth_number_up_to(Int limit, Rng& rng) {
  Wide product = 1;
  for (Int factor = 1; product * factor <= limit; factor = rng.between(2, 7)) product *= factor;
  return product;
}

}  // namespace

// The steps are at least 1 while there is room for that, so that the items also differ.
Int next_in_order(const Draw& draw, Int last, Int end, Rng& rng) {
  const UInt distance = distance_between(last, end);
  const UInt left = draw.count - draw.index;
  const UInt share = distance / left;

  UInt step = rng.up_to(left) < distance ? 1 : 0;
  if (share > 0) step = 1 + rng.up_to(std::min(distance - left, std::min(share - 1, UInt{kIntMax}) * 2));
  return static_cast<Int>(last < end ? Wide{last} + step : Wide{last} - step);
}

RandomChooser::RandomChooser(Rng& rng, Scale scale, Sizes sizes)
    : rng_(rng),
      scale_(scale),
      sizes_(sizes),
      style_(draw_style(rng)),
      graph_shape_(draw_graph_shape(rng)),
      relates_sizes_(rng.one_in(2)),
      few_(1 + rng.below(4)),
      run_length_(draw_run_length(rng, scale.length, few_ + 1)),
      tree_shape_(draw_tree_shape(rng)) {}

RandomChooser::Style RandomChooser::draw_style(Rng& rng) {
  using enum Style;
  static constexpr std::array kStyles{uniform, any_size, few_values, close_together, boundaries, runs};
  if (rng.one_in(kStyles.size() + 1)) return rng.one_in(3) ? descending : ascending;
  return rng.among(kStyles);
}

RandomChooser::TreeShape RandomChooser::draw_tree_shape(Rng& rng) {
  using enum TreeShape;
  static constexpr std::array kShapes{path, deep, bushy, any, any};
  return rng.among(kShapes);
}

Int RandomChooser::pick(const Draw& draw) {
  switch (draw.role) {
    case Role::size: return size(draw);
    case Role::number:
    case Role::element: return number(draw);
    case Role::letter: return letter(draw);
    case Role::parent: return parent(draw.bounds);
    case Role::vertex: return uniform(draw.bounds);
    case Role::shuffle: return rng_.one_in(3) ? 0 : rng_.between(1, kIntMax);
  }
  __builtin_unreachable();
}

Int RandomChooser::size(const Draw& draw) {
  const UInt room = draw.room_for_a_size();

  // The size just below the largest is there because its parity often decides the game.
  if (sizes_ == Sizes::largest) {
    const Wide largest = nearest_within(std::min(scale_.length, room), draw.bounds);
    return nearest_within(largest - (rng_.one_in(3) ? 1 : 0), draw.bounds);
  }

  if (relates_sizes_ && first_size_) {
    // As many edges as vertices, or nearly, make trees, paths and sparse graphs. Boards come out nearly square.
    const UInt surplus = rng_.one_in(2) ? rng_.below(2) : rng_.log_up_to(magnitude(*first_size_));
    return nearest_within(Wide{*first_size_} - 1 + surplus, around_simplest(draw, room));
  }

  // The larger of two draws favours long inputs, as the short ones are all tried in order anyway.
  const game::Bounds bounds = around_simplest(draw, std::min(scale_.length, room));
  const Int size = std::max({uniform(bounds), uniform(bounds)});
  if (!first_size_) first_size_ = size;
  return size;
}

Int RandomChooser::number(const Draw& draw) {
  const game::Bounds bounds = around_simplest(draw, scale_.magnitude);
  switch (style_) {
    case Style::uniform: return uniform(bounds);
    case Style::boundaries: return boundary(bounds);
    case Style::any_size: {
      const UInt reach = rng_.log_up_to(std::max(magnitude(bounds.lo), magnitude(bounds.hi)));
      return nearest_within(uniform(around_simplest(draw, reach)), bounds);
    }
    case Style::few_values:
      if (numbers_.size() < few_) return numbers_.emplace_back(rng_.one_in(2) ? boundary(bounds) : uniform(bounds));
      return nearest_within(rng_.among(numbers_), bounds);
    case Style::close_together:
      if (numbers_.empty()) return numbers_.emplace_back(rng_.one_in(2) ? bounds.hi : uniform(bounds));
      return nearest_within(Wide{numbers_[0]} + rng_.between(-2, 2), bounds);
    case Style::runs:
      if (numbers_.empty() || rng_.one_in(run_length_)) numbers_.assign(1, uniform(bounds));
      return nearest_within(numbers_[0], bounds);
    case Style::ascending:
    case Style::descending: {
      const auto [first, end] = style_ == Style::ascending ? bounds : game::Bounds{bounds.hi, bounds.lo};
      const Int last = draw.index == 0 || numbers_.empty() ? first : nearest_within(numbers_[0], bounds);
      numbers_.assign(1, draw.count > 1 ? next_in_order(draw, last, end, rng_) : uniform(bounds));
      return numbers_[0];
    }
  }
  __builtin_unreachable();
}

// Returns a value at or beside a limit, a power of two, a square or a product of small primes.
Int RandomChooser::boundary(game::Bounds bounds) {
  enum class Kind { lowest, highest, power_of_two, square, smooth };
  static constexpr std::array kKinds{Kind::lowest, Kind::highest, Kind::power_of_two, Kind::square, Kind::smooth};

  const Int any = uniform(bounds);
  const auto size = static_cast<Int>(std::clamp<UInt>(magnitude(any), 1, kIntMax));
  Wide special = 0;
  switch (rng_.among(kKinds)) {
    case Kind::lowest: return nearest_within(Wide{bounds.lo} + rng_.between(0, 1), bounds);
    case Kind::highest: return nearest_within(Wide{bounds.hi} - rng_.between(0, 1), bounds);
    case Kind::power_of_two: special = std::bit_floor(static_cast<UInt>(size)); break;
    case Kind::square: special = Wide{square_root(size)} * square_root(size); break;
    case Kind::smooth: special = smooth_number_up_to(size, rng_); break;
  }

  const Int offset = rng_.one_in(2) ? 0 : rng_.between(-1, 1);
  return nearest_within(sign(any) * (special + offset), bounds);
}

Int RandomChooser::letter(const Draw& draw) {
  const Int alphabet = draw.bounds.hi + 1;
  const bool uses_all = style_ == Style::uniform || style_ == Style::any_size || style_ == Style::ascending;
  Int next = uses_all ? uniform(draw.bounds) : one_of_few_letters(draw.bounds);

  if (style_ == Style::runs) {
    if (last_letter_ && !rng_.one_in(run_length_)) next = *last_letter_;
  } else if (style_ == Style::close_together) {
    // The word is all one letter, with another here and there.
    next = letters_[0];
    if (rng_.one_in(run_length_)) next = (next + 1 + rng_.between(0, std::max<Int>(alphabet - 2, 0))) % alphabet;
  } else if (style_ == Style::any_size && next == last_letter_) {
    next = (next + 1) % alphabet;
  }

  last_letter_ = nearest_within(next, draw.bounds);
  return *last_letter_;
}

// Half of the few are the first letters of the alphabet, which are the ones that rules single out.
Int RandomChooser::one_of_few_letters(game::Bounds bounds) {
  if (letters_.size() > few_) return rng_.among(letters_);
  return letters_.emplace_back(rng_.one_in(2) ? std::ssize(letters_) : uniform(bounds));
}

// The bounds run from the root to the vertex that was added last.
Int RandomChooser::parent(game::Bounds bounds) {
  switch (tree_shape_) {
    case TreeShape::path: return rng_.one_in(run_length_) ? uniform(bounds) : bounds.hi;
    case TreeShape::deep: return uniform({std::max(bounds.lo, bounds.hi - 2), bounds.hi});
    case TreeShape::bushy: return uniform({bounds.lo, std::min(bounds.hi, static_cast<Int>(few_))});
    case TreeShape::any: return uniform(bounds);
  }
  __builtin_unreachable();
}

}  // namespace whowins::inputs
