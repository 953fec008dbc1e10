#include "commands/table/apparent_period.hpp"

#include <algorithm>
#include <vector>

#include "base/integers.hpp"

namespace whowins::commands {
namespace {

// A period in the answers means nothing across a change in the step between coordinates.
std::size_t evenly_spaced_at_end(std::span<const OutcomeTable::Cell> strip) {
  const auto gap_from_end = [&](std::size_t k) {
    return Wide{strip[strip.size() - 1 - k].coordinates[0]} - strip[strip.size() - 2 - k].coordinates[0];
  };

  std::size_t count = std::min<std::size_t>(strip.size(), 2);
  while (count < strip.size() && gap_from_end(count - 1) == gap_from_end(0)) ++count;
  return count;
}

}  // namespace

std::optional<OutcomeTable::Period> apparent_period(std::span<const OutcomeTable::Cell> strip) {
  // Chance gives two repeats often enough, and three seldom.
  constexpr std::size_t kRepeats = 3;

  const auto first_unknown = std::ranges::find_if(strip, [](const OutcomeTable::Cell& cell) { return !cell.winner; });
  strip = strip.first(static_cast<std::size_t>(first_unknown - strip.begin()));
  const std::size_t usable = evenly_spaced_at_end(strip);
  const std::size_t two_thirds = (2 * strip.size() + 2) / 3;
  const auto answer_from_end = [&](std::size_t k) -> const std::string& { return strip[strip.size() - 1 - k].answer; };

  // This is the Z algorithm, run backwards. `agreed[period]` counts the cells for which the strip agrees with itself
  // shifted by `period`, and [left, right) is the agreement that reaches furthest.
  std::vector<std::size_t> agreed(usable / kRepeats + 1);
  std::size_t left = 0;
  std::size_t right = 0;
  for (std::size_t period = 1; period < agreed.size(); ++period) {
    std::size_t& run = agreed[period];
    if (period < right) run = std::min(right - period, agreed[period - left]);
    while (period + run < usable && answer_from_end(run) == answer_from_end(period + run)) ++run;

    const std::size_t covered = period + run;
    if (covered >= std::max(kRepeats * period, two_thirds)) {
      const std::size_t first = strip.size() - covered;
      const Int start = strip[first].coordinates[0];
      return OutcomeTable::Period{start, strip[first + period].coordinates[0] - start};
    }
    if (covered > right) {
      left = period;
      right = covered;
    }
  }
  return std::nullopt;
}

}  // namespace whowins::commands
