// The fast path turns clean text into numbers, 64 bytes at a time.
//
// Text is clean if it holds only numbers of the form `-?[0-9]{1,19}` whose magnitude is below 2^63, and the separators
// that the scanner allows there. A kernel stops at the first block that is not, and the reader takes over from there.
#pragma once

#include <cstddef>
#include <string_view>

#include "base/cpu.hpp"
#include "base/integers.hpp"
#include "input/kernels/limits.hpp"
#include "input/kernels/separators.hpp"

namespace whowins::input {

/// A stretch of clean text that starts with a separator and ends with a number.
struct CleanRun {
  std::size_t bytes = 0;
  std::size_t values = 0;
  std::size_t line_ends = 0;
};

/// Converts the clean start of `text`, as far as whole blocks and kRunBytes reach. The run may be empty.
CleanRun parse_clean(Kernel kernel, std::string_view text, const Separators& separators, Int* values);
/// Finds such a run without converting it, and so also steps over a number that is somewhat too large.
CleanRun count_clean(Kernel kernel, std::string_view text, const Separators& separators);

/// Counts the bytes after the last line end, or all if there is none.
std::size_t length_of_last_line(std::string_view text);

/// The text that one call of a kernel is given.
struct Blocks {
  const char* text = nullptr;
  std::size_t count = 0;
  Separators separators;
};

// Each of these kernels gives the blocks before the first that is not clean, and the numbers that a separator ends
// inside them.
CleanRun parse_blocks_portable(const Blocks& blocks, Int* values);
CleanRun parse_blocks_avx2(const Blocks& blocks, Int* values);
CleanRun parse_blocks_avx512(const Blocks& blocks, Int* values);
CleanRun count_blocks_portable(const Blocks& blocks);
CleanRun count_blocks_avx2(const Blocks& blocks);
CleanRun count_blocks_avx512(const Blocks& blocks);

}  // namespace whowins::input
