#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <utility>
#include <vector>

#include "base/integers.hpp"

namespace whowins::commands::discover {

/// Maps hashes to places in some list. A fit looks up millions, for which a table of nodes would be several times
/// slower. Two things with one hash count as equal, which at worst loses a formula.
class HashIndex {
 public:
  explicit HashIndex(std::pmr::memory_resource& memory) : slots_(kFirstSize, &memory) {}

  [[nodiscard]] std::optional<std::uint32_t> find(UInt hash) const {
    const Slot& slot = slots_[slot_of(hash)];
    return slot.is_used ? std::optional(slot.place) : std::nullopt;
  }

  /// Returns false, and changes nothing, if the hash has a place already.
  bool insert(UInt hash, std::size_t place = 0) {
    Slot& slot = slots_[slot_of(hash)];
    if (slot.is_used) return false;
    slot = {hash, static_cast<std::uint32_t>(place), true};
    if (2 * ++used_ > slots_.size()) grow();
    return true;
  }

 private:
  static constexpr std::size_t kFirstSize = 256;

  struct Slot {
    UInt hash = 0;
    std::uint32_t place = 0;
    bool is_used = false;
  };

  // The slot that has this hash, or else the free one in which it belongs.
  [[nodiscard]] std::size_t slot_of(UInt hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = static_cast<std::size_t>(hash) & mask;
    while (slots_[at].is_used && slots_[at].hash != hash) at = (at + 1) & mask;
    return at;
  }

  void grow() {
    const std::pmr::vector<Slot> old =
        std::exchange(slots_, std::pmr::vector<Slot>(4 * slots_.size(), slots_.get_allocator()));
    for (const Slot& slot : old) {
      if (slot.is_used) slots_[slot_of(slot.hash)] = slot;
    }
  }

  std::pmr::vector<Slot> slots_;
  std::size_t used_ = 0;
};

}  // namespace whowins::commands::discover
