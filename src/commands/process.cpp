#include <whowins/process.hpp>

#include <atomic>
#include <new>
#include <optional>

#include "base/cpu.hpp"
#include "base/memory.hpp"

namespace whowins::process {
namespace {

// The library's own checks trip at the limit, where it knows best what to drop and what to say. The heap may go this
// far past the limit, so that they come first.
constexpr std::uint64_t kLeeway = std::uint64_t{2} << 20;

// The language asks for a `bad_alloc`, and the library knows how to go on after an `OutOfMemory`.
struct HeapIsFull : OutOfMemory, std::bad_alloc {
  explicit HeapIsFull(const OutOfMemory& error) : OutOfMemory(error) {}
};

struct HeapLimit {
  std::optional<Memory> memory;
  /// After a refusal the leeway doubles, since reporting it takes memory too.
  std::atomic<bool> has_refused = false;
};

// NOLINTBEGIN(*-non-const-global-variables): the heap belongs to the whole process
constinit HeapLimit heap_limit;
// A check may allocate, and must not then start another.
thread_local bool is_checking = false;
// NOLINTEND(*-non-const-global-variables)

bool fits_in_leeway(const Memory& memory, std::uint64_t bytes) {
  const std::uint64_t ceiling = memory.limit() + (heap_limit.has_refused ? 2 * kLeeway : kLeeway);
  return bytes <= ceiling && memory.used() <= ceiling - bytes;
}

}  // namespace

std::string_view kernel() { return kernel_name(default_kernel()); }

void limit_heap(std::uint64_t max_memory) {
  heap_limit.memory.emplace(max_memory);
  Footprint::is_counted = true;
}

void record_heap_change(std::int64_t bytes) noexcept { Footprint::bytes += bytes; }

void expect_heap_room(std::size_t bytes) {
  if (!heap_limit.memory || is_checking) return;
  const Memory& memory = *heap_limit.memory;

  is_checking = true;
  std::optional<OutOfMemory> refusal;
  if (memory.has_room(bytes)) {
    heap_limit.has_refused = false;
  } else if (!fits_in_leeway(memory, bytes)) {
    refusal = memory.limit_reached();
  }
  is_checking = false;

  if (!refusal) return;
  heap_limit.has_refused = true;
  throw HeapIsFull(*refusal);
}

}  // namespace whowins::process
