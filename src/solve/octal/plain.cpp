#include "solve/octal/plain.hpp"

namespace whowins::octal {

std::vector<GrundyValue> plain_values(const HeapRules& rules, std::size_t count) {
  std::vector<GrundyValue> values(count);
  std::vector<std::size_t> seen_by(2);  // the last heap with a move to each value
  for (std::size_t heap = 1; heap < count; ++heap) {
    for (const std::size_t taken : rules.leaving_none) {
      if (heap == taken) seen_by[0] = heap;
    }
    for (const std::size_t taken : rules.leaving_one) {
      if (heap > taken) seen_by[values[heap - taken]] = heap;
    }
    for (const std::size_t taken : rules.leaving_two) {
      for (std::size_t part = rules.splits(heap, taken); part > 0; --part) {
        seen_by[values[part] ^ values[heap - taken - part]] = heap;
      }
    }

    // The table has room for the xor of any two values so far, and for one more value.
    while (seen_by[values[heap]] == heap) ++values[heap];
    if (values[heap] >= seen_by.size() / 2) seen_by.resize(2 * seen_by.size());
  }
  return values;
}

}  // namespace whowins::octal
