// The sizes in which the kernels work, and the white space that they know.
#pragma once

#include <cstddef>

namespace whowins::input {

/// A block has one byte for each bit of a word.
inline constexpr std::size_t kBlockBytes = 64;
/// One call parses at most this much text, which with its numbers stays in the first-level cache.
inline constexpr std::size_t kRunBytes = 8192;
/// With less text than this in the window, a run would be too short to pay for itself, so more is read first.
inline constexpr std::size_t kLeastRunBytes = kRunBytes / 4;
/// This is room for the numbers of one call, and for the whole vectors that kernels store past the last.
inline constexpr std::size_t kRunValues = kRunBytes / 2 + kBlockBytes;
/// This many bytes before the text must be readable, since a number is loaded backwards from its end.
inline constexpr std::size_t kPadding = 64;

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_clean_space(char c) { return c == ' ' || c == '\t' || is_line_end(c); }

}  // namespace whowins::input
