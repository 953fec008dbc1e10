// Threads that read ahead through a long list in a file.
//
// The file is cut into chunks at fixed offsets, and any thread sums up any chunk on the guess that it is clean and lies
// inside the list. The reader takes the summaries in order and reads for itself wherever the guess was wrong, so
// neither answers nor errors depend on the number of threads.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "base/threads.hpp"
#include "input/cursor.hpp"

namespace whowins::input {

/// The text from the end of one number to the end of a later one.
struct Chunk {
  std::size_t slot = 0;
  std::uint64_t offset = 0;
  bool usable = false;
  Stride stride;
  std::uint64_t values = 0;
};

class ParallelReader {
 public:
  static constexpr std::size_t kChunkBytes = std::size_t{128} * 1024;
  /// How many chunks the threads may be ahead of the reader.
  static constexpr std::size_t kSlots = 128;

  /// Adds values to the summary in a slot, starting anew if `first`. Returns false if one is not allowed.
  using Fold = std::function<bool(std::size_t slot, bool first, std::span<const Int> values)>;

  /// Starts on the chunks after the cursor, whose source must have a size.
  ParallelReader(const Cursor& cursor, Kernel kernel, unsigned threads, Fold fold);
  ~ParallelReader();

  /// The next chunk, or nothing after the last. Frees the slot of the one before, and works while it waits.
  std::optional<Chunk> next();

 private:
  struct Workspace;

  bool work_on_one(std::unique_lock<std::mutex>& lock, Workspace& workspace);
  Chunk read_chunk(std::uint64_t index, Workspace& workspace) const;

  Source& source_;
  const Budget& budget_;
  Kernel kernel_;
  Fold fold_;
  std::vector<Workspace> workspaces_;

  std::mutex mutex_;
  std::condition_variable chunk_done_;
  std::condition_variable slots_freed_;
  std::vector<std::optional<Chunk>> done_{kSlots};
  std::uint64_t wanted_;     // the index that `next` gives next
  std::uint64_t unclaimed_;  // the first index that no thread has started on
  std::uint64_t end_;

  ThreadGroup helpers_;  // last, so that they are joined first
};

}  // namespace whowins::input
