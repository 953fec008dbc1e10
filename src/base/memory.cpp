#include "base/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include "base/text.hpp"

namespace whowins {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;
constexpr std::size_t kAllocatorOverhead = 16;

// A container's limit may lie far below the machine's memory.
std::uint64_t machine_memory() {
  auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  for (const char* path : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    std::FILE* file = std::fopen(path, "re");
    if (file == nullptr) continue;
    std::array<char, 32> text{};
    if (std::fgets(text.data(), text.size(), file) != nullptr && is_digit(text[0])) {
      bytes = std::min<std::uint64_t>(bytes, std::strtoull(text.data(), nullptr, 10));
    }
    static_cast<void>(std::fclose(file));
  }
  return bytes;
}

// Huge pages spare a large table most of its page faults and address translations.
void* map_pages(std::size_t bytes) {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return nullptr;
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

}  // namespace

void Memory::expect_room(std::uint64_t bytes) const {
  constexpr std::uint64_t kAlwaysThere = std::uint64_t{16} << 20;  // small jobs need not ask the system
  const std::uint64_t total = used() + std::min(bytes, ~std::uint64_t{0} / 2);
  if (limit_ == 0 && total <= kAlwaysThere) return;
  static const std::uint64_t default_limit = machine_memory() / 2;
  const std::uint64_t limit = limit_ != 0 ? limit_ : default_limit;
  if (total > limit) throw OutOfMemory(concat("the memory limit of ", byte_size(limit), " was reached"));
}

void* Memory::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  expect_room(bytes);
  void* block = bytes >= kHugePage ? map_pages(bytes) : ::operator new(bytes, std::nothrow);
  if (block == nullptr) throw OutOfMemory(concat("the system has no more memory to give, after ", byte_size(used())));
  used_.fetch_add(bytes + kAllocatorOverhead, std::memory_order_relaxed);
  return block;
}

void Memory::do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
  bytes >= kHugePage ? void(munmap(block, bytes)) : ::operator delete(block);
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
