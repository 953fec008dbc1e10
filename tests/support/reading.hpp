// Runs the reader in a chosen way and gives the outcome as text, so that two ways can be compared.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <whowins/options.hpp>

#include "input/reader.hpp"

namespace whowins::test {

/// The default is the simple reader, on a text that is there all at once.
struct Way {
  input::ReaderSettings settings;
  /// If not 0, the text arrives as through a pipe, at most this many bytes at a time.
  std::size_t piece = 0;
};

/// Every kernel that this processor has.
std::vector<Way> fast_ways(unsigned threads = 1, std::size_t piece = 0);

std::string describe(const Way& way);

/// A core game's answers, one a line, or the error. The input is called "in".
std::string answers_of(std::string_view game, std::string_view text, const Way& way = {}, Cases cases = Cases::usual);

/// Reads a length and that many numbers of `least` or more. Gives a digest that depends on each number taken and on
/// their order, and then the error if there is one. A wrong digit shows here, where it would seldom change a winner.
std::string digest_of(std::string_view text, const Way& way = {}, Int least = kIntMin);

/// What came of reading lists as a rule file does, which counts a list first if its length is left out.
struct Lists {
  std::string digest;
  /// This many values were read or counted by the simple path.
  std::uint64_t values_scanned = 0;
};

/// Reads cases of a length `n`, a number `k` and a list. Their digest holds all three, and then any error.
Lists lists_in(std::string_view text, const Way& way = {}, input::CaseFormat format = input::CaseFormat::single);

/// What `digest_of` gives for a valid list of these numbers.
std::string digest_of_values(std::span<const Int> values);

}  // namespace whowins::test
