#include "input/kernels/kernels.hpp"

#include <algorithm>

namespace whowins::input {
namespace {

CleanRun parse_blocks([[maybe_unused]] Kernel kernel, const char* text, std::size_t blocks, Int* values) {
#ifdef WHOWINS_X86
  if (kernel == Kernel::avx512) return parse_blocks_avx512(text, blocks, values);
  if (kernel == Kernel::avx2) return parse_blocks_avx2(text, blocks, values);
#endif
  return parse_blocks_portable(text, blocks, values);
}

}  // namespace

CleanRun parse_clean(Kernel kernel, std::string_view text, Int* values) {
  if (text.empty() || !is_clean_space(text[0])) return {};
  CleanRun run = parse_blocks(kernel, &text.front(), std::min(text.size(), kRunBytes) / kBlockBytes, values);
  if (run.values == 0) return {};

  // The last block may end inside a number. That number is given back, with the white space before it.
  while (!is_clean_space(text[run.bytes - 1])) --run.bytes;
  for (; is_clean_space(text[run.bytes - 1]); --run.bytes) {
    const char c = text[run.bytes - 1];
    if (c == '\r' || (c == '\n' && text[run.bytes - 2] != '\r')) --run.line_ends;
  }
  return run;
}

}  // namespace whowins::input
