#pragma once

#include <span>
#include <string>
#include <vector>

#include <whowins/value.hpp>

#include "base/integers.hpp"

namespace whowins::game {

/// A value of a position in a form that anything can show.
using Datum = Value;

Datum list_datum(std::span<const Int> values);
inline Datum tuple_datum(std::vector<Datum> items) { return {.kind = Datum::Kind::tuple, .items = std::move(items)}; }
inline bool is_sequence(const Datum& datum) {
  return datum.kind == Datum::Kind::list || datum.kind == Datum::Kind::tuple;
}

/// How many numbers and characters it holds.
std::size_t weight(const Datum& datum);

/// As Python's `repr`.
std::string repr(const Datum& datum);

/// The same in about `width` characters, with the middle of long sequences left out.
std::string brief(const Datum& datum, std::size_t width);

/// A position, as in "a=[5, 8, 2], pointer=0". One of a single value goes without its name.
std::string brief_position(const Datum& position, std::span<const std::string> names, std::size_t width);

}  // namespace whowins::game
