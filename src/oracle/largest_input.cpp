#include "oracle/largest_input.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace whowins::oracle {
namespace {

using inputs::Dimensions;

constexpr UInt kLongestSize = inputs::InputMaker::kMostValues;

// While the two are far apart, it halves their bits instead, so that few of the inputs that are made are large.
UInt between(UInt valid, UInt invalid) {
  const auto low_bits = static_cast<unsigned>(std::bit_width(valid));
  const auto high_bits = static_cast<unsigned>(std::bit_width(invalid));
  if (high_bits > low_bits + 2) return UInt{1} << (low_bits + high_bits) / 2;
  return valid + (invalid - valid) / 2;
}

std::vector<UInt> lengths_of(const inputs::MadeInput& input) {
  std::vector<UInt> lengths;
  for (const inputs::Track& track : input.tape) {
    if (track.role == inputs::Role::size) lengths.push_back(magnitude(std::ranges::max(track.values)));
  }
  return lengths;
}

class DimensionSearch {
 public:
  DimensionSearch(const MakeToMeasure& make, std::vector<UInt> likely_lengths, Meter& meter)
      : make_(make), likely_lengths_(std::move(likely_lengths)), meter_(meter) {
    std::ranges::sort(likely_lengths_, std::greater());
  }

  std::optional<LargestInput> run(std::optional<std::size_t> first_size) {
    if (accepts({{kLongestSize}, kAnyMagnitude})) return std::move(best_);
    end_ = meter_.steps() + kSteps;
    if (!start_small()) return std::nullopt;

    if (!first_size) raise_length(std::nullopt);
    const std::size_t sizes = lengths_of(best_->input).size();
    for (std::size_t k = 0; k < sizes && sizes > 1; ++k) raise_length((first_size.value_or(0) + k) % sizes);
    return std::move(best_);
  }

 private:
  // These allow about ten inputs of a million values.
  static constexpr UInt kSteps = 80'000'000;

  // Rules may demand a length or a number that is a little above the least.
  bool start_small() {
    constexpr int kTries = 4;

    for (const UInt small : {UInt{1}, UInt{4}, UInt{12}}) {
      if (accepts({{small}, kAnyMagnitude}, kTries)) return true;
      if (!accepts({{small}, small}, kTries)) continue;
      bisect(small, kAnyMagnitude, [&](UInt magnitude) { return accepts({{small}, magnitude}); });
      return true;
    }
    return false;
  }

  // Raises one size, or else all of them.
  void raise_length(std::optional<std::size_t> size) {
    Dimensions tried = best_->dimensions;
    if (size) {
      const std::vector<UInt> lengths = lengths_of(best_->input);
      tried.lengths.resize(std::max(tried.lengths.size(), lengths.size()), tried.lengths.back());
      // The read itself has kept this size below what was asked for.
      if (*size >= lengths.size() || lengths[*size] < tried.lengths[*size]) return;
    }

    UInt& length = tried.lengths[size.value_or(0)];
    UInt valid = length;
    // A `require` may ask for one parity, so the length below is tried too.
    const auto allows = [&](UInt wanted) {
      for (length = wanted; length > valid && length + 1 >= wanted; --length) {
        if (!accepts(tried, 1)) continue;
        valid = length;
        return true;
      }
      return false;
    };

    if (size && allows(kLongestSize)) return;
    for (const UInt likely : likely_lengths_) allows(likely);
    if (allows(valid + 2)) bisect(valid, kLongestSize, allows);
  }

  void bisect(UInt valid, UInt invalid, const std::function<bool(UInt)>& allows) const {
    while (invalid - valid > 1 && meter_.steps() < end_) {
      const UInt middle = between(valid, invalid);
      (allows(middle) ? valid : invalid) = middle;
    }
  }

  // A `require` may also reject an input by chance.
  bool accepts(const Dimensions& dimensions, int tries = 2) {
    for (int k = 0; k < tries && meter_.steps() < end_; ++k) {
      if (std::optional<inputs::MadeInput> input = make_(dimensions)) {
        best_ = {dimensions, std::move(*input)};
        return true;
      }
    }
    return false;
  }

  const MakeToMeasure& make_;
  std::vector<UInt> likely_lengths_;
  Meter& meter_;
  UInt end_ = Meter::kUnlimited;
  std::optional<LargestInput> best_;
};

}  // namespace

std::optional<LargestInput> largest_input(const MakeToMeasure& make, std::vector<UInt> likely_lengths,
                                          std::optional<std::size_t> first_size, Meter& meter) {
  return DimensionSearch(make, std::move(likely_lengths), meter).run(first_size);
}

}  // namespace whowins::oracle
