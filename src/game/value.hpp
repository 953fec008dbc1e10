// Making values, and putting them into words as Python does.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <whowins/value.hpp>

#include "base/integers.hpp"

namespace whowins::game {

Value list_value(std::span<const Int> values);
inline Value tuple_value(std::vector<Value> items) { return {.kind = Value::Kind::tuple, .items = std::move(items)}; }
/// Whether it is a container, even an empty one.
inline bool has_items(const Value& value) {
  using enum Value::Kind;
  return value.kind == list || value.kind == tuple || value.kind == set || value.kind == dict;
}

/// How many numbers and characters a value holds.
std::size_t weight(const Value& value);

/// Does what Python's `repr` does.
std::string repr(const Value& value);

/// Does the same in about `width` characters, with the middle of long sequences left out.
std::string brief(const Value& value, std::size_t width);

/// Shows a position as in "a=[5, 8, 2], pointer=0". A position of a single value goes without its name.
std::string brief_position(const Value& position, std::span<const std::string> names, std::size_t width);

}  // namespace whowins::game
