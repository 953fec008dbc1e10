#pragma once

#include <algorithm>
#include <cassert>
#include <span>
#include <type_traits>
#include <utility>

#include "base/memory.hpp"

namespace whowins {

/// A stack of plain data for the innermost loops. Unlike a vector, it hands out room without filling it, so an item is
/// written once and in its place.
template <class Item>
class Stack {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  explicit Stack(Memory& memory) : memory_(&memory) {}
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  ~Stack() { release(); }

  /// Makes sure that this many items may be written from `end()` on. That may move all items.
  [[gnu::always_inline]] void reserve(std::size_t more) {
    if (static_cast<std::size_t>(limit_ - end_) < more) [[unlikely]] {
      grow(more);
    }
  }
  /// Adds items that are not initialised, and returns the first.
  [[gnu::always_inline]] Item* extend(std::size_t count = 1) {
    reserve(count);
    return std::exchange(end_, end_ + count);
  }
  [[gnu::always_inline]] void push(Item item) { *extend() = item; }
  void pop(std::size_t count = 1) {
    assert(count <= size());
    end_ -= count;
  }
  void truncate(std::size_t count) { pop(size() - count); }
  void clear() { end_ = begin_; }
  /// Empties the stack and gives its memory back.
  void release() {
    if (begin_ != nullptr) memory_->deallocate(begin_, static_cast<std::size_t>(limit_ - begin_) * sizeof(Item));
    begin_ = end_ = limit_ = nullptr;
  }
  void swap(Stack& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

  [[nodiscard]] bool empty() const { return end_ == begin_; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  [[nodiscard]] Item* begin() const { return begin_; }
  [[nodiscard]] Item* end() const { return end_; }
  [[nodiscard]] Item& operator[](std::size_t index) const {
    assert(index < size());
    return begin_[index];
  }
  [[nodiscard]] Item& back() const { return end_[-1]; }
  [[nodiscard]] std::span<Item> last(std::size_t count) const { return {end_ - count, count}; }

 private:
  [[gnu::noinline]] void grow(std::size_t more) {
    // Starting at this size skips the first several doublings.
    constexpr std::size_t kFewestItems = 16;

    const std::size_t count = size();
    const std::size_t capacity = std::max({count + more, 2 * count, kFewestItems});
    auto* items = static_cast<Item*>(memory_->allocate(capacity * sizeof(Item)));
    std::copy(begin_, end_, items);

    release();
    begin_ = items;
    end_ = items + count;
    limit_ = items + capacity;
  }

  Memory* memory_;
  Item* begin_ = nullptr;
  Item* end_ = nullptr;
  Item* limit_ = nullptr;
};

}  // namespace whowins
