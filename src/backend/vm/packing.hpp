// Turns values into the bytes that the search keeps, and back.
#pragma once

#include "backend/vm/values.hpp"
#include "base/memory.hpp"

namespace whowins::vm {

/// A string or a list of numbers is packed with all its items as wide as the widest needs. The value of each code is
/// the logarithm of the number of bytes.
enum class ItemWidth : std::uint8_t { one_byte = 0, two_bytes = 1, four_bytes = 2, eight_bytes = 3 };
inline constexpr unsigned kItemWidthBits = 2;

/// This number comes before the items, as a varint.
constexpr UInt packed_header(UInt size, ItemWidth width) { return size << kItemWidthBits | static_cast<UInt>(width); }

/// Appends bytes that are equal exactly for equal values, where the order of a dict counts too.
void pack_any(Int value, const Type& type, ByteBuffer& bytes, Meter& meter);

/// Appends the same bytes as `pack_any`, but sooner for what most positions are: a short list of small numbers, or a
/// short string.
[[gnu::always_inline]] inline void pack(Int value, const Type& type, ByteBuffer& bytes, Meter& meter) {
  // Up to this length, the header is a varint of one byte.
  constexpr std::size_t kShort = 0x7F >> kItemWidthBits;
  if (holds_only_numbers(type) && !meets_none(type) && sequence(value).size <= kShort) {
    const std::span<const Int> items = sequence(value).view();
    char* out = bytes.reserve(1 + kShort);
    *out++ = static_cast<char>(packed_header(items.size(), ItemWidth::one_byte));

    // The offset maps what fits a signed byte to the numbers below 0x100, so that one test serves all items.
    UInt bits = 0;
    for (const Int item : items) {
      bits |= static_cast<UInt>(item) + 0x80;
      *out++ = static_cast<char>(item);
    }
    if (bits < 0x100) return bytes.commit(out);
  }
  pack_any(value, type, bytes, meter);
}

/// Makes a value in which no two places share a list, and moves `bytes` past it.
Int unpack(const char*& bytes, const Type& type, Heap& heap);

}  // namespace whowins::vm
