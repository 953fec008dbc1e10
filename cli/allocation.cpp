// Replaces the global allocation functions, so that `--max-memory` covers every container, those yet to be written too.
// A sanitizer brings its own, and holds many times the memory anyway.
#ifndef WHOWINS_SANITIZED

#include <malloc.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

#include <whowins/process.hpp>

namespace whowins::cli {
namespace {

// Each thread reports in steps of this size, so that most allocations touch no shared counter.
constexpr std::int64_t kReportingStep = std::int64_t{64} << 10;

struct ThreadAccount {
  ThreadAccount() = default;
  ThreadAccount(const ThreadAccount&) = delete;
  ThreadAccount& operator=(const ThreadAccount&) = delete;
  ~ThreadAccount() { report(); }

  void report() {
    process::record_heap_change(unreported);
    unreported = 0;
  }

  std::int64_t unreported = 0;
};

// NOLINTNEXTLINE(*-non-const-global-variables): the allocation functions have no other place for their state
thread_local ThreadAccount account;

// The C library holds this much for a block, with the word in which it notes the size.
std::int64_t held_size(void* block) {
  return static_cast<std::int64_t>(malloc_usable_size(block) + sizeof(std::size_t));
}

// NOLINTBEGIN(*-no-malloc): this is what `new` is made of
void* allocate_block(std::size_t bytes, std::size_t alignment) {
  const bool is_large = bytes >= kReportingStep;
  if (is_large || account.unreported >= kReportingStep) {
    account.report();
    process::expect_heap_room(bytes);
  }

  void* block = alignment <= alignof(std::max_align_t) ? std::malloc(bytes) : memalign(alignment, bytes);
  if (block == nullptr) throw std::bad_alloc();

  account.unreported += held_size(block);
  if (is_large) account.report();
  return block;
}

void release_block(void* block) noexcept {
  if (block == nullptr) return;

  account.unreported -= held_size(block);
  if (account.unreported <= -kReportingStep) account.report();
  std::free(block);
}
// NOLINTEND(*-no-malloc)

}  // namespace
}  // namespace whowins::cli

// The other forms of `new` and `delete` call these.
void* operator new(std::size_t bytes) { return whowins::cli::allocate_block(bytes, 1); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return whowins::cli::allocate_block(bytes, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept { whowins::cli::release_block(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { whowins::cli::release_block(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { whowins::cli::release_block(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  whowins::cli::release_block(block);
}

#endif
