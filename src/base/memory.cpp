#include "base/memory.hpp"

#include <algorithm>
#include <limits>
#include <new>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "platform/memory.hpp"

namespace whowins {
namespace {

// The system's allocator adds about this many bytes to each block.
constexpr std::size_t kAllocatorOverhead = 16;

bool takes_own_pages(std::size_t bytes) { return bytes >= platform::kHugePageBytes; }

// Mapped pages bypass `operator new`, so they are added to the footprint here.
void* map_counted_pages(std::size_t bytes) {
  void* block = platform::map_pages(bytes);
  if (block != nullptr) Footprint::bytes += static_cast<std::int64_t>(bytes);
  return block;
}

void unmap_counted_pages(void* block, std::size_t bytes) {
  platform::unmap_pages(block, bytes);
  Footprint::bytes -= static_cast<std::int64_t>(bytes);
}

}  // namespace

std::uint64_t Memory::limit() const {
  // Within this limit, a structure can double its size without overflowing the count of its bytes.
  if (limit_ != 0) return at_most(limit_, PTRDIFF_MAX);
  static const std::uint64_t default_limit = platform::available_memory() / 2;
  return default_limit;
}

bool Memory::has_room(std::uint64_t bytes) const {
  // Any system has this much to spare, so small jobs need not spend time on asking it.
  constexpr std::uint64_t kAlwaysThere = std::uint64_t{8} << 20;
  // No request of this size fits, and cutting a larger one down to it keeps the sum from overflowing.
  constexpr std::uint64_t kNeverThere = std::numeric_limits<std::uint64_t>::max() / 2;

  const std::uint64_t total = used() + std::min(bytes, kNeverThere);
  return (limit_ == 0 && total <= kAlwaysThere) || total <= limit();
}

void Memory::expect_room(std::uint64_t bytes) const {
  if (!has_room(bytes)) throw limit_reached();
}

OutOfMemory Memory::limit_reached() const {
  return OutOfMemory(concat("the memory limit of ", byte_size(limit()), " was reached"));
}

void Memory::charge(std::uint64_t bytes) {
  expect_room(bytes);
  used_.fetch_add(bytes, std::memory_order_relaxed);
}

void* Memory::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  expect_room(bytes);
  void* block = takes_own_pages(bytes) ? map_counted_pages(bytes) : ::operator new(bytes, std::nothrow);
  if (block == nullptr) throw OutOfMemory(concat("the system has no more memory to give, after ", byte_size(used())));
  used_.fetch_add(bytes + kAllocatorOverhead, std::memory_order_relaxed);
  return block;
}

void Memory::do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
  if (takes_own_pages(bytes)) {
    unmap_counted_pages(block, bytes);
  } else {
    ::operator delete(block);
  }
  used_.fetch_sub(bytes + kAllocatorOverhead, std::memory_order_relaxed);
}

void ByteBuffer::grow(std::size_t bytes) {
  // Starting at this size skips the first several doublings.
  constexpr std::size_t kLeastCapacity = 256;

  const std::size_t size = size_;
  const std::size_t capacity = std::max({size + bytes, 2 * capacity_, kLeastCapacity});
  auto* data = static_cast<char*>(memory_.allocate(capacity));
  std::copy_n(data_, size, data);

  release();
  data_ = data;
  size_ = size;
  capacity_ = capacity;
}

void ByteBuffer::release() {
  if (data_ != nullptr) memory_.deallocate(data_, capacity_);
  data_ = nullptr;
  size_ = capacity_ = 0;
}

}  // namespace whowins
