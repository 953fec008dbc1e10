#include "base/memory.hpp"

#include <sys/mman.h>

#include <algorithm>

#include "platform/memory.hpp"
#include "base/text.hpp"

namespace whowins {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;
constexpr std::size_t kAllocatorOverhead = 16;

// Huge pages spare a large table most of its page faults and address translations.
void* map_pages(std::size_t bytes) {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return nullptr;
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  Footprint::bytes += static_cast<std::int64_t>(bytes);
  return block;
}

void unmap_pages(void* block, std::size_t bytes) {
  munmap(block, bytes);
  Footprint::bytes -= static_cast<std::int64_t>(bytes);
}

}  // namespace

std::uint64_t Memory::limit() const {
  if (limit_ != 0) return limit_;
  static const std::uint64_t default_limit = available_memory() / 2;
  return default_limit;
}

bool Memory::has_room(std::uint64_t bytes) const {
  constexpr std::uint64_t kAlwaysThere = std::uint64_t{8} << 20;  // small jobs need not ask the system
  const std::uint64_t total = used() + std::min(bytes, ~std::uint64_t{0} / 2);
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
  void* block = bytes >= kHugePage ? map_pages(bytes) : ::operator new(bytes, std::nothrow);
  if (block == nullptr) throw OutOfMemory(concat("the system has no more memory to give, after ", byte_size(used())));
  used_.fetch_add(bytes + kAllocatorOverhead, std::memory_order_relaxed);
  return block;
}

void Memory::do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
  if (bytes >= kHugePage) {
    unmap_pages(block, bytes);
  } else {
    ::operator delete(block);
  }
  used_.fetch_sub(bytes + kAllocatorOverhead, std::memory_order_relaxed);
}

void ByteBuffer::grow(std::size_t bytes) {
  const std::size_t size = size_;
  const std::size_t capacity = std::max({size + bytes, 2 * capacity_, std::size_t{256}});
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
