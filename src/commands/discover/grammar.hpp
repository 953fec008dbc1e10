// The grammar of measures. A measure starts from a sequence among the sources, takes any number of steps, each of which
// gives another sequence, and ends in an aggregate. All of them take linear time, or that of a sort, so that a formula
// serves at a judge's limits.
//
// A cost says how far-fetched a rule of the grammar is: 0 or 1 for those that most solutions use, and 5 for those that
// few do. Each unit makes about three times as many measures.
#pragma once

#include <span>
#include <string_view>

#include "commands/discover/sources.hpp"

namespace whowins::commands::discover {

using Cells = std::span<const Cell>;

/// The sorts of sequence that a rule of the grammar accepts.
enum class Takes : std::uint8_t { numbers, truths, word, numbers_or_word, numbers_or_truths, any };

constexpr bool accepts(Takes takes, Sort sort) {
  switch (takes) {
    case Takes::numbers: return sort == Sort::numbers;
    case Takes::truths: return sort == Sort::truths;
    case Takes::word: return sort == Sort::word;
    case Takes::numbers_or_word: return sort != Sort::truths;
    case Takes::numbers_or_truths: return sort != Sort::word;
    case Takes::any: return true;
  }
  return false;
}

/// Whether a sequence is zipped with a step of itself, as it is with `$[1:]` to compare neighbours.
enum class Partner : std::uint8_t { never, also, only };

/// In a pattern, $ is the sequence and @ is the argument. A pattern without $ gives an item from the item X, and from
/// the item Y of a second sequence.
struct Step {
  enum class Form : std::uint8_t {
    whole,
    slice,   ///< Slices commute with maps and with each other, so only one order of them is tried.
    map,     ///< It gives an item for each item.
    zip,     ///< It gives an item for each pair of items. Its argument is a second sequence of the same sort.
    filter,  ///< It keeps the items for which its argument, a sequence of truths, holds.
  };

  int cost;
  Form form;
  Takes takes;
  /// `Sort::nothing` stands for the sort that it was given.
  Sort gives;
  /// The sort of source that it needs, if any.
  Sort argument;
  std::string_view pattern;
  /// Writes the items, which are at most one more than it was given, and returns their end.
  Int* (*apply)(Cells items, Cells argument, Int* out);
  Partner partner = Partner::never;
};

struct Aggregate {
  int cost;
  Takes takes;
  /// $ is the sequence.
  std::string_view pattern;
  /// It gives `kNoValue` where the pattern fails.
  Int (*apply)(Cells items);
  Sort gives = Sort::number;
};

std::span<const Step> steps();
std::span<const Aggregate> aggregates();

}  // namespace whowins::commands::discover
