#include "oracle/largest_input.hpp"

#include <algorithm>
#include <bit>

namespace whowins::oracle {
namespace {

using inputs::Scale;

// While the two are far apart, it halves their bits instead, so that few of the inputs that are made are large.
UInt between(UInt valid, UInt invalid) {
  const auto low_bits = static_cast<unsigned>(std::bit_width(valid));
  const auto high_bits = static_cast<unsigned>(std::bit_width(invalid));
  if (high_bits > low_bits + 2) return UInt{1} << (low_bits + high_bits) / 2;
  return valid + (invalid - valid) / 2;
}

class ScaleSearch {
 public:
  ScaleSearch(const MakeAtScale& make, Meter& meter) : make_(make), meter_(meter), end_(meter.steps() + kSteps) {}

  std::optional<LargestInput> run(UInt likely_length) {
    constexpr UInt kLongest = inputs::InputMaker::kMostValues;

    if (accepts({kLongest, kAnyMagnitude}, 2)) return std::move(best_);
    end_ = meter_.steps() + kSteps;

    // Rules may demand a length or a number that is a little above the least.
    for (const UInt small : {UInt{1}, UInt{4}, UInt{12}}) {
      if (accepts({small, kAnyMagnitude})) break;
      if (!accepts({small, small})) continue;
      raise(&Scale::magnitude, kAnyMagnitude);
      break;
    }
    if (!best_) return std::nullopt;

    const Scale likely{likely_length, best_->scale.magnitude};
    const bool is_likely = likely_length > best_->scale.length && likely_length < kLongest && accepts(likely);
    if (!is_likely || accepts({likely_length + 1, likely.magnitude}, 1)) raise(&Scale::length, kLongest);
    return std::move(best_);
  }

 private:
  // These allow about ten inputs of a million values.
  static constexpr UInt kSteps = 80'000'000;

  // A `require` may reject an input by chance, or for the parity of its length.
  bool accepts(Scale scale, UInt tries = 4) {
    for (UInt k = 0; k < tries && meter_.steps() < end_; ++k) {
      const Scale tried{scale.length - std::min(k % 2, scale.length), scale.magnitude};
      if (std::optional<inputs::MadeInput> input = make_(tried)) {
        if (!best_ || input->values >= best_->input.values) best_ = {tried, std::move(*input)};
        return true;
      }
    }
    return false;
  }

  void raise(UInt Scale::* side, UInt invalid) {
    Scale valid = best_->scale;
    while (invalid - valid.*side > 1 && meter_.steps() < end_) {
      Scale middle = valid;
      middle.*side = between(valid.*side, invalid);
      if (accepts(middle, 2)) {
        valid = middle;
      } else {
        invalid = middle.*side;
      }
    }
  }

  const MakeAtScale& make_;
  Meter& meter_;
  UInt end_;
  std::optional<LargestInput> best_;
};

}  // namespace

std::optional<LargestInput> largest_input(const MakeAtScale& make, UInt likely_length, Meter& meter) {
  return ScaleSearch(make, meter).run(likely_length);
}

}  // namespace whowins::oracle
