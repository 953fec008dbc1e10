#pragma once

#include <cstdint>
#include <limits>
#include <variant>
#include <vector>

#include "base/memory.hpp"

namespace whowins::octal {

using GrundyValue = std::uint32_t;

/// No table goes past this heap, so heaps and values fit 32 bits.
inline constexpr std::size_t kLastHeap = 2'000'000'000;

/// The values of heaps 0, 1, 2... in the narrowest type that holds them, so that a vector compares many at once.
class Values {
 public:
  template <class Narrow>
  using Of = std::pmr::vector<Narrow>;

  explicit Values(Memory& memory) : values_(Of<std::uint8_t>(&memory)) {}

  /// Calls `work` with the vector, whichever type it has.
  template <class Work>
  [[nodiscard]] auto visit(const Work& work) const {
    return std::visit(work, values_);
  }
  template <class Work>
  auto change(const Work& work) {
    return std::visit(work, values_);
  }

  [[nodiscard]] std::size_t size() const {
    return visit([](const auto& values) { return values.size(); });
  }
  [[nodiscard]] GrundyValue operator[](std::size_t heap) const {
    return visit([&](const auto& values) { return GrundyValue{values[heap]}; });
  }

  /// Appends a value, and widens the type if it must.
  void push_back(GrundyValue value) {
    if (value > std::numeric_limits<std::uint8_t>::max()) widen<std::uint8_t, std::uint16_t>();
    if (value > std::numeric_limits<std::uint16_t>::max()) widen<std::uint16_t, std::uint32_t>();
    change([&]<class Narrow>(Of<Narrow>& values) { values.push_back(static_cast<Narrow>(value)); });
  }

 private:
  template <class From, class To>
  void widen() {
    if (const auto* old = std::get_if<Of<From>>(&values_)) {
      values_ = Of<To>(old->begin(), old->end(), old->get_allocator());
    }
  }

  std::variant<Of<std::uint8_t>, Of<std::uint16_t>, Of<std::uint32_t>> values_;
};

}  // namespace whowins::octal
