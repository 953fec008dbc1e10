#include "game/heap_rules.hpp"

#include <algorithm>

namespace whowins::game {

std::size_t HeapRules::most_taken() const {
  const auto last = [](const std::vector<std::size_t>& amounts) { return amounts.empty() ? 0 : amounts.back(); };
  return std::max({last(leaving_none), last(leaving_one), last(leaving_two)});
}

int HeapRules::digit(std::size_t taken) const {
  const auto bit = [&](const std::vector<std::size_t>& amounts, int value) {
    return std::ranges::binary_search(amounts, taken) ? value : 0;
  };
  return bit(leaving_none, 1) | bit(leaving_one, 2) | bit(leaving_two, 4);
}

}  // namespace whowins::game
