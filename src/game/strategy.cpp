#include "game/strategy.hpp"

#include "base/text.hpp"

namespace whowins::game {

std::string grundy_reason(std::size_t parts, const std::function<std::pair<std::string, Int>(std::size_t)>& describe,
                          Int total, Player mover) {
  // A long list is cut to its start and its end, to keep the reason within a few lines.
  constexpr std::size_t kShown = 8;
  constexpr std::size_t kShownAtTheEnd = 2;
  if (parts == 0) return concat("There is no part, so ", name_of(mover), " has no move.");

  std::vector<std::string> values;
  for (std::size_t k = 0; k < parts; ++k) {
    if (k == kShown - kShownAtTheEnd && parts > kShown) {
      values.push_back(concat("... ", grouped(parts - kShown), " more ..."));
      k = parts - kShownAtTheEnd;
    }
    const auto [part, value] = describe(k);
    values.push_back(concat("G(", part, ") = ", value));
  }

  const std::string facts =
      parts == 1 ? concat("The Grundy value is ", values[0])
                 : concat("The parts have the Grundy values ", joined(values, ", "), ", and their xor is ", total);
  if (total != 0) {
    return concat(facts, ". That is not 0, so ", name_of(mover), " can make it 0, and again after every reply.");
  }
  return concat(facts, ". Any move of ", name_of(mover), "'s changes that, and ", name_of(-mover),
                " can always make it 0 again.");
}

}  // namespace whowins::game
