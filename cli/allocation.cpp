// Replaces the global allocation functions, so that `--max-memory` covers every container, those yet to be written too.
#include "allocation.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>
#include <optional>

#include "base/memory.hpp"

namespace whowins::cli {
namespace {

// The library's own checks trip at the limit, where it knows best what to drop and what to say. This one is behind
// them.
constexpr std::uint64_t kLeeway = std::uint64_t{2} << 20;
// Each thread reports in steps of this size, so that most allocations touch no shared counter.
constexpr std::int64_t kStep = std::int64_t{64} << 10;

// The language asks for a `bad_alloc`, and the library knows how to go on after an `OutOfMemory`.
struct HeapIsFull : OutOfMemory, std::bad_alloc {
  explicit HeapIsFull(const OutOfMemory& error) : OutOfMemory(error) {}
};

struct Limit {
  std::optional<Memory> memory;
  /// After a refusal the leeway doubles, since reporting it takes memory too.
  std::atomic<bool> has_refused = false;
};

struct ThreadAccount {
  ThreadAccount() = default;
  ThreadAccount(const ThreadAccount&) = delete;
  ThreadAccount& operator=(const ThreadAccount&) = delete;
  ~ThreadAccount() { report(); }

  void report() {
    Footprint::bytes += unreported;
    unreported = 0;
  }

  std::int64_t unreported = 0;
  bool is_checking = false;  // a check may allocate
};

// NOLINTBEGIN(*-non-const-global-variables): the allocation functions have no other place for their state
constinit Limit limit;
thread_local ThreadAccount account;
// NOLINTEND(*-non-const-global-variables)

void check_limit(std::size_t bytes) {
  account.report();
  if (!limit.memory || account.is_checking) return;
  account.is_checking = true;
  const Memory& memory = *limit.memory;
  const bool is_within = memory.has_room(bytes);
  const bool fits = is_within || memory.used() + std::min<std::uint64_t>(bytes, memory.limit() + 3 * kLeeway) <=
                                     memory.limit() + (limit.has_refused ? 2 : 1) * kLeeway;
  const std::optional<OutOfMemory> refusal = fits ? std::nullopt : std::optional(memory.limit_reached());
  account.is_checking = false;

  if (is_within) limit.has_refused = false;
  if (!refusal) return;
  limit.has_refused = true;
  throw HeapIsFull(*refusal);
}

// What the C library holds for a block, with the word in which it notes the size.
[[maybe_unused]] std::int64_t size_of(void* block) {
  return static_cast<std::int64_t>(malloc_usable_size(block) + sizeof(std::size_t));
}

// NOLINTBEGIN(*-no-malloc): this is what `new` is made of
[[maybe_unused]] void* allocate(std::size_t bytes, std::size_t alignment) {
  if (bytes >= kStep || account.unreported >= kStep) check_limit(bytes);
  void* block = alignment <= alignof(std::max_align_t) ? std::malloc(bytes) : memalign(alignment, bytes);
  if (block == nullptr) throw std::bad_alloc();
  account.unreported += size_of(block);
  if (bytes >= kStep) account.report();
  return block;
}

[[maybe_unused]] void release(void* block) noexcept {
  if (block == nullptr) return;
  account.unreported -= size_of(block);
  if (account.unreported <= -kStep) account.report();
  std::free(block);
}
// NOLINTEND(*-no-malloc)

}  // namespace

void limit_allocations(std::uint64_t max_memory) {
  limit.memory.emplace(max_memory);
  Footprint::is_counted = true;
}

}  // namespace whowins::cli

// A sanitizer brings its own, and holds many times the memory anyway. The other forms of `new` and `delete` call these.
#ifndef WHOWINS_SANITIZED
void* operator new(std::size_t bytes) { return whowins::cli::allocate(bytes, 1); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return whowins::cli::allocate(bytes, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept { whowins::cli::release(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { whowins::cli::release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { whowins::cli::release(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  whowins::cli::release(block);
}
#endif
