#include "input/parallel_reader.hpp"

#include <algorithm>
#include <utility>

#include <whowins/error.hpp>

#include "base/text.hpp"

namespace whowins::input {
namespace {

// A chunk's ends move back by up to this much to the end of a number.
constexpr std::size_t kSlack = 128;

// The last place in `text` at which white space follows a digit, or 0.
std::size_t last_number_end(std::string_view text) {
  std::size_t at = text.size() - 1;
  while (at > 0 && !(is_clean_space(text[at]) && is_digit(text[at - 1]))) --at;
  return at;
}

}  // namespace

struct ParallelReader::Workspace {
  alignas(kBlockBytes) std::array<char, kPadding + kSlack + kChunkBytes + kBlockBytes> text;
  alignas(kBlockBytes) std::array<Int, kRunValues> values;
};

ParallelReader::ParallelReader(const Cursor& cursor, Kernel kernel, unsigned threads, Fold fold)
    : source_(cursor.source()),
      budget_(cursor.budget()),
      kernel_(kernel),
      fold_(std::move(fold)),
      workspaces_(threads),
      wanted_(cursor.place().offset / kChunkBytes + 1),
      unclaimed_(wanted_),
      end_(source_.size().value_or(0) / kChunkBytes),
      helpers_(threads - 1, [this](unsigned number) {
        std::unique_lock lock(mutex_);
        while (unclaimed_ < end_) {
          if (!work_on_one(lock, workspaces_[number])) slots_freed_.wait(lock);
        }
      }) {}

ParallelReader::~ParallelReader() {
  const std::lock_guard lock(mutex_);
  end_ = 0;
  slots_freed_.notify_all();
}

std::optional<Chunk> ParallelReader::next() {
  std::unique_lock lock(mutex_);
  if (wanted_ >= end_) return std::nullopt;
  std::optional<Chunk>& chunk = done_[wanted_ % kSlots];
  while (!chunk) {
    if (!work_on_one(lock, workspaces_[0])) chunk_done_.wait(lock);
  }
  if (++wanted_ % (kSlots / 4) == 0) slots_freed_.notify_all();
  return std::exchange(chunk, std::nullopt);
}

bool ParallelReader::work_on_one(std::unique_lock<std::mutex>& lock, Workspace& workspace) {
  // The reader may still be using the slot before `wanted_`.
  if (unclaimed_ >= end_ || unclaimed_ + 1 >= wanted_ + kSlots) return false;
  const std::uint64_t index = unclaimed_++;
  lock.unlock();
  const Chunk chunk = read_chunk(index, workspace);
  lock.lock();
  done_[chunk.slot] = chunk;
  if (index == wanted_) chunk_done_.notify_one();
  return true;
}

Chunk ParallelReader::read_chunk(std::uint64_t index, Workspace& workspace) const {
  Chunk chunk{.slot = index % kSlots, .offset = index * kChunkBytes - kSlack};
  const std::span<char> bytes = std::span(workspace.text).subspan(kPadding, kSlack + kChunkBytes);
  try {
    if (source_.read(chunk.offset, bytes, budget_) != bytes.size()) return chunk;
  } catch (const Error&) {
    return chunk;  // the reader will meet the same failure, in its turn
  }
  const std::string_view text(bytes.data(), bytes.size());
  const std::size_t first = last_number_end(text.substr(0, kSlack));
  const std::size_t last = kChunkBytes + last_number_end(text.substr(kChunkBytes));
  if (first == 0 || last == kChunkBytes) return chunk;
  chunk.offset += first;
  std::fill_n(&bytes[last], kBlockBytes, ' ');  // completes the last block
  for (std::size_t at = first; at < last;) {
    const CleanRun run = parse_clean(kernel_, {&text[at], last + kBlockBytes - at}, workspace.values.data());
    if (run.values == 0 || !fold_(chunk.slot, at == first, std::span(workspace.values).first(run.values))) return chunk;
    chunk.stride.extend(Stride(text.substr(at, run.bytes), run.line_ends));
    chunk.values += run.values;
    at += run.bytes;
  }
  chunk.usable = true;
  return chunk;
}

}  // namespace whowins::input
