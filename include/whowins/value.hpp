#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace whowins {

/// A value of a rule file. A deque counts as a list, a frozenset as a set, and a Counter or a defaultdict as a dict.
struct Value {
  enum class Kind { number, truth, text, list, tuple, none, infinity, set, dict };

  Kind kind = Kind::number;
  std::int64_t number = 0;  ///< Also 1 or 0 for a truth, and 1 or -1 for the sign of an infinity.
  std::string text;
  std::vector<Value> items;  ///< A set has them in ascending order, and a dict as tuples of a key and a value.

  bool operator==(const Value& other) const = default;
};

}  // namespace whowins
