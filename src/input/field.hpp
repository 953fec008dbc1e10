// What a game tells the reader about the values that it reads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/extent.hpp"

namespace whowins::input {

/// How a game's input holds its cases.
enum class CaseFormat { single, counted, until_end };

/// How many cases an input may have, where it starts with their count.
struct CaseCount {
  Int least = 0;
  Int most = kIntMax;
};

/// The names by which a game knows its values.
struct Vocabulary {
  /// These come in the order in which they are read.
  std::vector<std::string> names;
  /// These names stand for one number in each case. With a label, such a number may be written anywhere in its case.
  std::vector<std::string> numbers;
  bool reads_words = false;
};

/// One place in a game at which values are read.
struct Field {
  std::uint32_t id = 0;
  /// The name may be empty.
  std::string_view name;
  /// A size says how many others follow, how long a word is, or how many vertices a graph has.
  bool is_size = false;
  /// The extent is null unless this is a size that the input may leave out.
  const Extent* extent = nullptr;
  /// This is false for a run of values whose length is not written in the input, such as the nine cells of a board.
  bool is_counted = true;
};

/// A number that a game asks for.
struct Wanted {
  std::string_view what;  // This follows "expected" in an error, as "a stack size" does.
  Int lo = kIntMin;
  Int hi = kIntMax;

  [[nodiscard]] bool allows(Int value) const { return lo <= value && value <= hi; }
};

}  // namespace whowins::input
