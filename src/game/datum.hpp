#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/integers.hpp"

namespace whowins::game {

/// A value of a position in a form that anything can show.
struct Datum {
  enum class Kind { number, truth, text, list, tuple };

  Kind kind = Kind::number;
  Int number = 0;
  std::string text;
  std::vector<Datum> items;

  static Datum of(Int value) { return {.number = value}; }
  static Datum of(std::span<const Int> values);
  static Datum tuple(std::vector<Datum> items) { return {.kind = Kind::tuple, .items = std::move(items)}; }

  [[nodiscard]] bool is_sequence() const { return kind == Kind::list || kind == Kind::tuple; }
  /// How many numbers and characters it holds.
  [[nodiscard]] std::size_t weight() const;
  bool operator==(const Datum& other) const = default;
};

/// As Python's `repr`.
std::string repr(const Datum& datum);

/// The same in about `width` characters, with the middle of long sequences left out.
std::string brief(const Datum& datum, std::size_t width);

/// A position, as in "a=[5, 8, 2], pointer=0". One of a single value goes without its name.
std::string brief_position(const Datum& position, std::span<const std::string> names, std::size_t width);

}  // namespace whowins::game
