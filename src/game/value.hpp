#pragma once

#include <span>
#include <string>
#include <vector>

#include <whowins/value.hpp>

#include "base/integers.hpp"

namespace whowins::game {

Value list_value(std::span<const Int> values);
inline Value tuple_value(std::vector<Value> items) { return {.kind = Value::Kind::tuple, .items = std::move(items)}; }
inline bool is_sequence(const Value& datum) {
  return datum.kind == Value::Kind::list || datum.kind == Value::Kind::tuple;
}

/// How many numbers and characters it holds.
std::size_t weight(const Value& datum);

/// As Python's `repr`.
std::string repr(const Value& datum);

/// The same in about `width` characters, with the middle of long sequences left out.
std::string brief(const Value& datum, std::size_t width);

/// A position, as in "a=[5, 8, 2], pointer=0". One of a single value goes without its name.
std::string brief_position(const Value& position, std::span<const std::string> names, std::size_t width);

}  // namespace whowins::game
