#include "inputs/aimed_inputs.hpp"

#include <array>

#include "inputs/extreme_chooser.hpp"
#include "inputs/random_chooser.hpp"

namespace whowins::inputs {
namespace {

struct Corner {
  UInt length;
  Filling filling;
};

constexpr auto kCorners = std::to_array<Corner>({{1, Filling::highest},
                                                 {1, Filling::ends},
                                                 {3, Filling::highest},
                                                 {2, Filling::ends},
                                                 {1, Filling::lowest},
                                                 {kAnyMagnitude, Filling::lowest},
                                                 {2, Filling::highest},
                                                 {3, Filling::ends},
                                                 {kAnyMagnitude, Filling::highest}});

// Takes marks for one kind of decision, and leaves the others to chance at a small scale.
class AimedChooser final : public Chooser {
 public:
  AimedChooser(const Marks& marks, Rng& rng)
      : marks_(marks), rng_(rng), aim_(draw_aim(rng)), scale_(draw_scale(rng)), others_(rng, scale_) {}

  Int pick(const Draw& draw) override {
    if (draw.role == Role::size) return size(draw);
    if (!is_numeric(draw.role)) return others_.pick(draw);

    last_ = number(draw);
    total_ += *last_;
    return *last_;
  }
  [[nodiscard]] GraphShape graph_shape() const override { return others_.graph_shape(); }

 private:
  enum class Aim { values, lengths, sums };

  static Aim draw_aim(Rng& rng) {
    static constexpr std::array kAims{Aim::values, Aim::values, Aim::values, Aim::lengths, Aim::sums};
    return rng.among(kAims);
  }

  // What is not aimed at is mostly small, so that the input stays within the reach of search.
  static Scale draw_scale(Rng& rng) {
    constexpr Scale kSmall{.length = 4, .magnitude = 30};
    return {rng.log_up_to(kSmall.length), 1 + rng.log_up_to(rng.one_in(4) ? UInt{kIntMax} : kSmall.magnitude)};
  }

  Int size(const Draw& draw) {
    const game::Bounds bounds = around_simplest(draw, draw.room_for_a_size());
    // A large sum of small values needs a long list.
    const bool is_aimed = aim_ == Aim::lengths || (aim_ == Aim::sums && rng_.one_in(2));
    const game::Bounds small = around_simplest(draw, scale_.length);
    return is_aimed ? marks_.draw(bounds, rng_) : rng_.between(small.lo, small.hi);
  }

  Int number(const Draw& draw) {
    if (aim_ == Aim::sums && draw.role == Role::element) return share_of_a_sum(draw);
    // Where an input has no list, the numbers that are read alone are its lengths and its sums too.
    if (aim_ == Aim::lengths && draw.role == Role::element) return others_.pick(draw);
    if (aim_ == Aim::sums && last_) return related_to_the_last(draw);

    if (last_ && rng_.one_in(6)) return nearest_within(*last_, draw.bounds);
    return rng_.one_in(4) ? others_.pick(draw) : marks_.draw(draw.bounds, rng_);
  }

  // Makes a mark of the total so far, or of the difference from the last number, or of the product with it.
  Int related_to_the_last(const Draw& draw) {
    const auto [lo, hi] = draw.bounds;
    const auto mark_between = [&](Wide least, Wide most) -> Wide {
      return marks_.draw({nearest_int(least), nearest_int(most)}, rng_);
    };

    const Wide last = *last_;
    if (last > 0 && rng_.one_in(3))
      return nearest_within((mark_between(lo * last, hi * last) + last - 1) / last, draw.bounds);
    if (rng_.one_in(2)) return nearest_within(mark_between(lo + total_, hi + total_) - total_, draw.bounds);
    return nearest_within(last + mark_between(lo - last, hi - last), draw.bounds);
  }

  // Each value stays near an even share of what the list still lacks, and leaves the rest within reach.
  Int share_of_a_sum(const Draw& draw) {
    const auto [lo, hi] = draw.bounds;
    const Wide left = draw.count - draw.index;
    if (draw.index == 0) lacking_ = marks_.draw({nearest_int(left * lo), nearest_int(left * hi)}, rng_);

    const Wide spread = rng_.up_to(magnitude(nearest_int(lacking_ / left)));
    const Wide wanted = lacking_ / left + (rng_.one_in(2) ? spread : -spread);
    const Wide feasible = std::min(std::max(wanted, lacking_ - (left - 1) * hi), lacking_ - (left - 1) * lo);
    const Int value = nearest_within(feasible, draw.bounds);
    lacking_ -= value;
    return value;
  }

  const Marks& marks_;
  Rng& rng_;
  Aim aim_;
  Scale scale_;
  RandomChooser others_;

  std::optional<Int> last_;  // the number before this one
  Wide total_ = 0;           // of all numbers so far
  Wide lacking_ = 0;         // from the sum of the current list
};

}  // namespace

bool AimedInputs::has_corners_left() const { return corners_ < kCorners.size(); }

std::optional<MadeInput> AimedInputs::next(InputMaker& maker, UInt most_values) {
  if (has_corners_left()) {
    const Corner& corner = kCorners.at(corners_++);
    ExtremeChooser chooser(rng_, {{corner.length}, kAnyMagnitude}, corner.filling);
    return maker.make(chooser, most_values);
  }

  AimedChooser chooser(marks_, rng_);
  return maker.make(chooser, most_values);
}

}  // namespace whowins::inputs
