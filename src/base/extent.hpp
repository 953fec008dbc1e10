#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/integers.hpp"

namespace whowins {

/// What a size in an input measures. A pasted example may leave such a size out, because its brackets show it.
struct Extent {
  /// This counts the brackets that lie between the one whose items are counted and the values, itself included: 1 for a
  /// list or the row of a matrix, and 2 for a matrix or a list of edges. With 0, the letters of a word are counted.
  std::size_t height = 1;
  /// This is the height of the whole list, of which the size may measure only a row.
  std::size_t rank = 1;
  /// This is true if its values are words of one length, so that each may be spelt out as a list of its letters.
  bool holds_rows_of_letters = false;
  /// The count is `scale * size + offset`. For the vertices of a tree the offset is -1.
  Int scale = 1;
  Int offset = 0;
  /// This many other lists and words are read after the size and before the one that it measures.
  std::size_t lists_before = 0;
  /// These are the names of the numbers that must be written between the size and the next list or word. A name may be
  /// empty.
  std::vector<std::string> numbers_between;
};

}  // namespace whowins
