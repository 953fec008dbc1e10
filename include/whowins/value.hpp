#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace whowins {

/// A value of a rule file: an int, a bool, a string, a list or a tuple.
struct Value {
  enum class Kind { number, truth, text, list, tuple };

  Kind kind = Kind::number;
  std::int64_t number = 0;  ///< Also 1 or 0 for a truth.
  std::string text;
  std::vector<Value> items;

  bool operator==(const Value& other) const = default;
};

}  // namespace whowins
