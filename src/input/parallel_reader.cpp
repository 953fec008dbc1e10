#include "input/parallel_reader.hpp"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <iterator>
#include <mutex>
#include <utility>
#include <vector>

#include <whowins/error.hpp>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "input/kernels/kernels.hpp"

namespace whowins::input {
namespace {

// A chunk's ends move back by up to this much to the end of a number. It allows for the longest with much white space.
constexpr std::size_t kSlack = 128;

// Threads that wait for slots are woken only when this many are free, so that they do not wake for each one.
constexpr std::size_t kSlotsBetweenWakings = ParallelReader::kSlots / 4;

// Returns the last place in `text` at which a separator follows a digit, or 0.
std::size_t last_number_end(std::string_view text, const Separators& separators) {
  std::size_t at = text.size() - 1;
  while (at > 0 && !(separators.include(text[at]) && is_digit(text[at - 1]))) --at;
  return at;
}

}  // namespace

// The threads, and the chunks that they share with the reader.
class ParallelReader::Pool {
 public:
  Pool(const Cursor& cursor, Kernel kernel, const Separators& separators, unsigned threads, Fold fold)
      : source_(cursor.source()),
        budget_(cursor.budget()),
        kernel_(kernel),
        separators_(separators),
        fold_(std::move(fold)),
        workspaces_(threads),
        next_to_give_(cursor.place().offset / kChunkBytes + 1),
        next_to_start_(next_to_give_),
        end_(source_.size().value_or(0) / kChunkBytes),
        workers_(threads - 1, [this](unsigned number) { work(workspaces_[number]); }) {}

  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  ~Pool() {
    const std::lock_guard lock(mutex_);
    end_ = 0;
    slots_freed_.notify_all();
  }

  std::optional<Chunk> next() {
    std::unique_lock lock(mutex_);
    if (next_to_give_ >= end_) return std::nullopt;

    std::optional<Chunk>& chunk = done_[next_to_give_ % kSlots];
    while (!chunk) {
      if (!work_on_one(lock, workspaces_[0])) chunk_done_.wait(lock);
    }

    ++next_to_give_;
    if (next_to_give_ % kSlotsBetweenWakings == 0) slots_freed_.notify_all();
    return std::exchange(chunk, std::nullopt);
  }

 private:
  // The buffers of one thread.
  struct Workspace {
    alignas(kBlockBytes) std::array<char, kPadding + kSlack + kChunkBytes + kBlockBytes> text;
    alignas(kBlockBytes) std::array<Int, kRunValues> values;
  };

  void work(Workspace& workspace) {
    std::unique_lock lock(mutex_);
    while (next_to_start_ < end_) {
      if (!work_on_one(lock, workspace)) slots_freed_.wait(lock);
    }
  }

  // Returns false if there is no chunk to start on, or no slot for it.
  bool work_on_one(std::unique_lock<std::mutex>& lock, Workspace& workspace) {
    // The reader may still be using the slot of the chunk that it was last given.
    if (next_to_start_ >= end_ || next_to_start_ + 1 >= next_to_give_ + kSlots) return false;
    const std::uint64_t index = next_to_start_++;

    lock.unlock();
    const Chunk chunk = read_chunk(index, workspace);
    lock.lock();

    done_[chunk.slot] = chunk;
    if (index == next_to_give_) chunk_done_.notify_one();
    return true;
  }

  Chunk read_chunk(std::uint64_t index, Workspace& workspace) const {
    Chunk chunk{.slot = static_cast<std::size_t>(index % kSlots), .offset = index * kChunkBytes - kSlack};
    const std::span<char> bytes = std::span(workspace.text).subspan(kPadding, kSlack + kChunkBytes);
    try {
      if (source_.read(chunk.offset, bytes, budget_) != bytes.size()) return chunk;
    } catch (const Error&) {
      return chunk;  // The reader will meet the same failure, in its turn.
    }

    const std::string_view text(bytes.data(), bytes.size());
    const std::size_t first = last_number_end(text.substr(0, kSlack), separators_);
    const std::size_t last = kChunkBytes + last_number_end(text.substr(kChunkBytes), separators_);
    if (first == 0 || last == kChunkBytes) return chunk;
    chunk.offset += first;

    // A kernel reads only whole blocks, so the last one is completed by a number that never ends, which any list
    // allows.
    std::fill_n(std::next(&bytes[last]), kBlockBytes - 1, '0');
    for (std::size_t at = first; at < last;) {
      const CleanRun run =
          parse_clean(kernel_, {&text[at], last + kBlockBytes - at}, separators_, workspace.values.data());
      if (run.values == 0 || !fold_(chunk.slot, at == first, std::span(workspace.values).first(run.values)))
        return chunk;
      chunk.distance.extend(Distance(text.substr(at, run.bytes), run.line_ends));
      chunk.values += run.values;
      at += run.bytes;
    }
    chunk.is_usable = true;
    return chunk;
  }

  Source& source_;
  const Budget& budget_;
  Kernel kernel_;
  Separators separators_;
  Fold fold_;
  std::vector<Workspace> workspaces_;

  // The mutex guards the slots and the three indices of chunks.
  std::mutex mutex_;
  std::condition_variable chunk_done_;
  std::condition_variable slots_freed_;
  std::vector<std::optional<Chunk>> done_{kSlots};
  std::uint64_t next_to_give_;
  std::uint64_t next_to_start_;
  std::uint64_t end_;

  ThreadGroup workers_;  // They come last, so that they are joined first.
};

ParallelReader::ParallelReader(const Cursor& cursor, Kernel kernel, const Separators& separators, unsigned threads,
                               Fold fold)
    : pool_(std::make_unique<Pool>(cursor, kernel, separators, threads, std::move(fold))) {}

ParallelReader::~ParallelReader() = default;

std::optional<Chunk> ParallelReader::next() { return pool_->next(); }

}  // namespace whowins::input
