// The fast path turns clean text into numbers, 64 bytes at a time.
//
// Text is clean if it holds only spaces, tabs, line ends and numbers of the form `-?[0-9]{1,19}` whose magnitude is
// below 2^63. A kernel stops at the first block that is not, and the reader takes over from there.
#pragma once

#include <cstddef>
#include <string_view>

#include "base/cpu.hpp"
#include "base/integers.hpp"
#include "input/kernels/limits.hpp"

namespace whowins::input {

/// A stretch of clean text that starts with white space and ends with a number.
struct CleanRun {
  std::size_t bytes = 0;
  std::size_t values = 0;
  std::size_t line_ends = 0;
};

/// Converts the clean start of `text`, as far as whole blocks and kRunBytes reach. The run may be empty.
CleanRun parse_clean(Kernel kernel, std::string_view text, Int* values);

// Each of these kernels gives the clean blocks among the first `blocks`, and the numbers that white space ends inside
// them.
CleanRun parse_blocks_portable(const char* text, std::size_t blocks, Int* values);
CleanRun parse_blocks_avx2(const char* text, std::size_t blocks, Int* values);
CleanRun parse_blocks_avx512(const char* text, std::size_t blocks, Int* values);

}  // namespace whowins::input
