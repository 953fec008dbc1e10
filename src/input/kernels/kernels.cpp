#include "input/kernels/kernels.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace whowins::input {
namespace {

CleanRun parse_blocks([[maybe_unused]] Kernel kernel, const Blocks& blocks, Int* values) {
#ifdef WHOWINS_X86
  if (kernel == Kernel::avx512) return parse_blocks_avx512(blocks, values);
  if (kernel == Kernel::avx2) return parse_blocks_avx2(blocks, values);
#endif
  return parse_blocks_portable(blocks, values);
}

CleanRun count_blocks([[maybe_unused]] Kernel kernel, const Blocks& blocks) {
#ifdef WHOWINS_X86
  if (kernel == Kernel::avx512) return count_blocks_avx512(blocks);
  if (kernel == Kernel::avx2) return count_blocks_avx2(blocks);
#endif
  return count_blocks_portable(blocks);
}

// The loop has a fixed length and no early exit, so that the compiler makes vector code of it.
bool block_has_line_end(const char* block) {
  unsigned char found = 0;
  for (std::size_t k = 0; k < kBlockBytes; ++k) {
    found |= static_cast<unsigned char>(static_cast<int>(block[k] == '\n') | static_cast<int>(block[k] == '\r'));
  }
  return found != 0;
}

// What a line's commas mean depends on the whole line, and a kernel does not tell the scanner what it has met. So a run
// that enters another line must end where a line does, at which point the scanner starts afresh.
void give_back_last_line(std::string_view text, CleanRun& run) {
  const std::size_t start = run.bytes - length_of_last_line(text.substr(0, run.bytes));
  unsigned numbers = 0;
  for (std::size_t k = start; k < run.bytes; ++k) {
    numbers += static_cast<unsigned>(is_digit(text[k - 1])) & static_cast<unsigned>(!is_digit(text[k]));
  }
  run.values -= numbers;
  run.bytes = start;
}

// Counts the blocks of `text` that are worth reading. Those after the last line end are not if they will be given back.
std::size_t useful_blocks(std::string_view text, const Separators& separators) {
  const std::size_t whole = text.size() / kBlockBytes;
  // The search forwards is far faster, which spares a list on one long line the search backwards.
  if (!separators.are_judged_by_line() || text.find('\n') == std::string_view::npos) return whole;
  const std::size_t last_line_end = text.size() - length_of_last_line(text) - 1;
  return std::min(whole, last_line_end / kBlockBytes + 1);
}

// The last block may end inside a number. That number is given back, with the gap before it.
void give_back_last_gap(std::string_view text, const Separators& separators, CleanRun& run) {
  while (!separators.include(text[run.bytes - 1])) --run.bytes;
  for (; separators.include(text[run.bytes - 1]); --run.bytes) {
    const char c = text[run.bytes - 1];
    if (c == '\r' || (c == '\n' && text[run.bytes - 2] != '\r')) --run.line_ends;
  }
}

// Gives the whole blocks of `text` to `read_blocks`, and cuts what that finds to a run.
template <class ReadBlocks>
CleanRun clean_run_in(std::string_view text, const Separators& separators, const ReadBlocks& read_blocks) {
  if (text.empty() || !separators.include(text[0])) return {};
  CleanRun run = read_blocks(Blocks{&text.front(), useful_blocks(text.substr(0, kRunBytes), separators), separators});
  if (separators.are_judged_by_line() && run.line_ends > 0) give_back_last_line(text, run);
  if (run.values == 0) return {};

  give_back_last_gap(text, separators, run);
  return run;
}

}  // namespace

CleanRun parse_clean(Kernel kernel, std::string_view text, const Separators& separators, Int* values) {
  return clean_run_in(text, separators, [&](const Blocks& blocks) { return parse_blocks(kernel, blocks, values); });
}

CleanRun count_clean(Kernel kernel, std::string_view text, const Separators& separators) {
  return clean_run_in(text, separators, [&](const Blocks& blocks) { return count_blocks(kernel, blocks); });
}

// A line may be thousands of bytes long, and to go back over it a byte at a time would take longer than to parse it.
std::size_t length_of_last_line(std::string_view text) {
  std::size_t start = text.size();
  while (start >= kBlockBytes && !block_has_line_end(&text[start - kBlockBytes])) start -= kBlockBytes;
  while (start > 0 && !is_line_end(text[start - 1])) --start;
  return text.size() - start;
}

}  // namespace whowins::input
