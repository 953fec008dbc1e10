// Threads read ahead through a long list in a file.
//
// The file is cut into chunks at fixed offsets, and any thread sums up any chunk on the guess that it is clean and lies
// inside the list. The reader takes the summaries in order and reads for itself wherever the guess was wrong, so
// neither answers nor errors depend on the number of threads.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "base/cpu.hpp"
#include "base/integers.hpp"
#include "input/cursor.hpp"
#include "input/kernels/separators.hpp"

namespace whowins::input {

/// The text from the end of one number to the end of a later one.
struct Chunk {
  std::size_t slot = 0;
  std::uint64_t offset = 0;
  bool is_usable = false;
  Distance distance;
  std::uint64_t values = 0;
};

class ParallelReader {
 public:
  /// A chunk stays in the second-level cache, and takes far longer to parse than to hand over.
  static constexpr std::size_t kChunkBytes = std::size_t{128} * 1024;
  /// The threads may be this many chunks ahead of the reader, so that one that loses its core holds up no other.
  static constexpr std::size_t kSlots = 128;

  /// Adds values to the summary in a slot, starting anew if `is_first`. Returns false if one is not allowed.
  using Fold = std::function<bool(std::size_t slot, bool is_first, std::span<const Int> values)>;

  /// Starts on the chunks after the cursor, whose source must have a size.
  ParallelReader(const Cursor& cursor, Kernel kernel, const Separators& separators, unsigned threads, Fold fold);
  ParallelReader(const ParallelReader&) = delete;
  ParallelReader& operator=(const ParallelReader&) = delete;
  ~ParallelReader();

  /// Returns the next chunk, or nothing after the last. It frees the slot of the one before, and works while it waits.
  std::optional<Chunk> next();

 private:
  class Pool;

  std::unique_ptr<Pool> pool_;
};

}  // namespace whowins::input
