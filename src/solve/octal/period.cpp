#include "solve/octal/period.hpp"

namespace whowins::octal {

// This is the Z-algorithm, run from the last value backwards. The longest match leaves the least start + length.
Period likeliest_period(const Values& values, Meter& meter) {
  return values.visit([&](const auto& narrow) {
    constexpr std::size_t kBetweenChecks = 4096;  // shifts, so that the meter costs nothing beside them
    const std::size_t count = narrow.size();
    const auto* last = &narrow.back();

    // Half the room is enough: a length is looked up only within a match, and a match of more than half ends the loop.
    std::pmr::vector<std::uint32_t> matches(count / 2 + 1, &meter.memory());
    std::size_t best_shift = 1;
    std::size_t best_match = 0;
    const auto match_from = [&](std::size_t shift, std::size_t match) {
      while (shift + match < count && *(last - match) == *(last - shift - match)) ++match;
      return match;
    };

    // The shifts from `left` to `right` lie within the match that reaches furthest back.
    for (std::size_t shift = 1, left = 0, right = 0; shift + best_match < count && best_match <= count / 2; ++shift) {
      if (shift % kBetweenChecks == 0) meter.spend(kBetweenChecks);
      const std::size_t match =
          match_from(shift, shift < right ? std::min<std::size_t>(right - shift, matches[shift - left]) : 0);
      if (shift < matches.size()) matches[shift] = static_cast<std::uint32_t>(match);
      if (shift + match > right) {
        left = shift;
        right = shift + match;
      }
      if (match > best_match) {
        best_shift = shift;
        best_match = match;
      }
    }
    return Period{count - best_shift - best_match, best_shift};
  });
}

}  // namespace whowins::octal
