#include "game/strategy.hpp"

#include "base/text.hpp"

namespace whowins::game {

std::string grundy_reason(std::size_t parts, const std::function<std::pair<std::string, Int>(std::size_t)>& describe,
                          Int total, Player mover) {
  constexpr std::size_t kShown = 8;
  if (parts == 0) return concat("There is no part, so ", name_of(mover), " has no move.");
  std::vector<std::string> values;
  for (std::size_t k = 0; k < parts; ++k) {
    if (k == kShown - 2 && parts > kShown) {
      values.push_back(concat("... ", grouped(parts - kShown), " more ..."));
      k = parts - 2;
    }
    const auto [part, value] = describe(k);
    values.push_back(concat("G(", part, ") = ", value));
  }
  return concat(parts == 1 ? "The Grundy value is " : "The parts have the Grundy values ", joined(values, ", "),
                parts == 1 ? "" : concat(", and their xor is ", total), ". ",
                total != 0
                    ? concat("That is not 0, so ", name_of(mover), " can make it 0, and again after every reply.")
                    : concat("Any move of ", name_of(mover), "'s changes that, and ", name_of(-mover),
                             " can always make it 0 again."));
}

}  // namespace whowins::game
