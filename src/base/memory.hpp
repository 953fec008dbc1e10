// The accounts by which one piece of work is held to its limit on memory.
#pragma once

#include <atomic>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <string_view>

#include <whowins/error.hpp>

namespace whowins {

/// The memory limit was reached. Unlike time, memory can be had again by dropping what is cached.
struct OutOfMemory : Error {
  explicit OutOfMemory(const std::string& message) : Error(ErrorKind::limit, message) {}
  explicit OutOfMemory(const Error& error) : Error(error) {}
};

/// The count of all that the process holds. A program that runs one piece of work, as the command does, can count its
/// own heap here. The limit of that work then covers everything, whichever container holds it.
struct Footprint {
  /// The program needs this much for itself, such as for the reader's buffers, and no limit is charged for it.
  static constexpr std::int64_t kOwnUse = std::int64_t{4} << 20;

  static inline std::atomic<std::int64_t> bytes = 0;
  static inline std::atomic<bool> is_counted = false;

  [[nodiscard]] static std::uint64_t charged() {
    if (!is_counted.load(std::memory_order_relaxed)) return 0;
    const std::int64_t excess = bytes.load(std::memory_order_relaxed) - kOwnUse;
    return excess > 0 ? static_cast<std::uint64_t>(excess) : 0;
  }
};

/// The large structures of one piece of work are allocated here, and so count against its limit.
class Memory final : public std::pmr::memory_resource {
 public:
  /// A limit of 0 stands for half of the memory that the process may use.
  explicit Memory(std::uint64_t limit) : limit_(limit) {}

  [[nodiscard]] std::uint64_t limit() const;
  [[nodiscard]] std::uint64_t used() const {
    const std::uint64_t here = used_.load(std::memory_order_relaxed);
    const std::uint64_t in_process = Footprint::charged();
    return here > in_process ? here : in_process;
  }

  /// Says whether this many more bytes would fit.
  [[nodiscard]] bool has_room(std::uint64_t bytes) const;
  /// Throws `OutOfMemory` unless they would.
  void expect_room(std::uint64_t bytes) const;
  [[nodiscard]] OutOfMemory limit_reached() const;

  /// Counts bytes that are allocated elsewhere and stay until the work ends. Throws if they do not fit.
  void charge(std::uint64_t bytes);

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::uint64_t limit_;
  std::atomic<std::uint64_t> used_ = 0;
};

/// A growing string of bytes that, unlike a vector, can hand out room without first clearing it.
class ByteBuffer {
 public:
  explicit ByteBuffer(Memory& memory) : memory_(memory) {}
  ByteBuffer(const ByteBuffer&) = delete;
  ByteBuffer& operator=(const ByteBuffer&) = delete;
  ~ByteBuffer() { release(); }

  /// Returns room for up to `bytes` at the end. `commit` says how far it was filled.
  char* reserve(std::size_t bytes) {
    if (bytes > capacity_ - size_) grow(bytes);
    return data_ + size_;
  }
  void commit(const char* end) {
    size_ = static_cast<std::size_t>(end - data_);
    assert(size_ <= capacity_);
  }

  /// `bytes` must not lie in this buffer.
  void append(std::string_view bytes) {
    if (!bytes.empty()) std::memcpy(reserve(bytes.size()), bytes.data(), bytes.size());
    size_ += bytes.size();
  }

  void truncate(std::size_t size) {
    assert(size <= capacity_);
    size_ = size;
  }
  /// Empties the buffer and gives its memory back.
  void release();

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] char* data() { return data_; }
  [[nodiscard]] std::string_view view(std::size_t offset, std::size_t size) const { return {data_ + offset, size}; }
  [[nodiscard]] std::string_view from(std::size_t offset) const { return view(offset, size_ - offset); }

 private:
  void grow(std::size_t bytes);

  Memory& memory_;
  char* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace whowins
