#include "inputs/marks.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace whowins::inputs {
namespace {

// Half of the powers are those at which a type of C++ or Java ends, or at which a square or a double does.
Wide power_of_two_up_to(UInt limit, Rng& rng) {
  static constexpr std::array<UInt, 8> kWidths{7, 8, 15, 16, 24, 31, 32, 53};

  const auto widest = static_cast<UInt>(std::bit_width(limit | 1) - 1);
  const UInt width = rng.among(kWidths);
  return Wide{1} << (width <= widest && rng.one_in(2) ? width : rng.up_to(widest));
}

// A wrong comparison shows right at a mark or beside it. A wrong rule may show only a few moves further on.
Wide offset_from_a_mark(Rng& rng) {
  constexpr UInt kFurthest = 200;
  if (rng.one_in(2)) return 0;
  const Wide distance = rng.one_in(2) ? 1 : 1 + rng.log_up_to(kFurthest);
  return rng.one_in(2) ? distance : -distance;
}

}  // namespace

Marks::Marks(std::span<const Int> constants) {
  // Every small input is tried anyway, so 0 and 1 would only thin the others out.
  for (const Int constant : constants) {
    if (magnitude(constant) > 1) constants_.push_back(magnitude(constant));
  }
  std::ranges::sort(constants_);
  constants_.erase(std::ranges::unique(constants_).begin(), constants_.end());
}

Int Marks::draw(game::Bounds bounds, Rng& rng) const {
  constexpr int kTries = 6;

  for (int k = 0; k < kTries; ++k) {
    const Wide mark = draw_exact(bounds, rng) + offset_from_a_mark(rng);
    if (bounds.lo <= mark && mark <= bounds.hi) return static_cast<Int>(mark);
  }
  return rng.one_in(2) ? bounds.lo : bounds.hi;
}

// The larger of two draws favours large constants, which no other kind of input meets by chance.
Wide Marks::constant_up_to(UInt limit, Rng& rng) const {
  const auto count = static_cast<std::size_t>(std::ranges::upper_bound(constants_, limit) - constants_.begin());
  if (count == 0) return power_of_two_up_to(limit, rng);
  return constants_[std::max({rng.below(count), rng.below(count)})];
}

Wide Marks::draw_exact(game::Bounds bounds, Rng& rng) const {
  enum class Kind { limit, constant, power_of_two, multiple, combination };
  static constexpr std::array kKinds{Kind::limit,        Kind::constant, Kind::constant,   Kind::constant,
                                     Kind::power_of_two, Kind::multiple, Kind::combination};

  const UInt limit = std::max({magnitude(bounds.lo), magnitude(bounds.hi), UInt{1}});
  const Wide sign = bounds.lo < 0 && (bounds.hi <= 0 || rng.one_in(2)) ? -1 : 1;
  switch (rng.among(kKinds)) {
    case Kind::limit: return rng.one_in(4) ? bounds.lo : bounds.hi;
    case Kind::constant: return sign * constant_up_to(limit, rng);
    case Kind::power_of_two: return sign * power_of_two_up_to(limit, rng);
    case Kind::multiple: {
      // A period is often one more than the largest move.
      const Wide unit = rng.one_in(3) ? power_of_two_up_to(limit, rng) : constant_up_to(limit, rng) + rng.up_to(1);
      const auto most = static_cast<UInt>(limit / unit);
      return sign * unit * (1 + rng.log_up_to(rng.one_in(2) ? std::min<UInt>(most, 4) : most));
    }
    case Kind::combination: {
      const Wide first = constant_up_to(limit, rng);
      const Wide second = constant_up_to(limit, rng);
      const std::array combinations{first + second, first - second, first * second};
      return sign * rng.among(combinations);
    }
  }
  __builtin_unreachable();
}

}  // namespace whowins::inputs
