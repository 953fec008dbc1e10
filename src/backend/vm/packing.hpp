// Turns values into the bytes that the search keeps, and back.
#pragma once

#include "backend/vm/values.hpp"
#include "base/memory.hpp"

namespace whowins::vm {

/// A string or a list of numbers starts with a varint of its size and of the logarithm of a *width* in bits, which all
/// its items have. One bit holds 0 or 1, and more hold a signed number. They go in words of 64 bits, of which the last
/// is cut short to whole bytes.
inline constexpr unsigned kBitsOfWidth = 3;
inline constexpr unsigned kLogOfByte = 3;

/// A word is stored with its low byte first, so that cutting it short drops only bits that are not used.
inline void put_word(char* out, UInt word) {
  if constexpr (std::endian::native == std::endian::big) word = __builtin_bswap64(word);
  std::memcpy(out, &word, sizeof word);
}

/// Does the work of `pack`, and gives the items of a list the least width that they need.
void pack_any(Int value, const Type& type, ByteBuffer& bytes, Meter& meter);

/// Appends bytes that are equal exactly for equal values, where the order of a dict counts too.
[[gnu::always_inline]] inline void pack(Int value, const Type& type, ByteBuffer& bytes, Meter& meter) {
  // Many positions are a few small numbers. With a byte for each, one pass puts them in a word with their header.
  constexpr std::size_t kFew = sizeof(UInt) - 1;
  if (holds_only_numbers(type) && !meets_none(type) && sequence(value).size <= kFew) {
    const std::span<const Int> items = sequence(value).view();
    UInt word = 0;
    UInt bits = 0;
    for (std::size_t k = items.size(); k-- > 0;) {
      word = word << 8 | static_cast<std::uint8_t>(items[k]);
      // The offset maps what fits a signed byte to the numbers below 0x100, so that one test serves all items.
      bits |= static_cast<UInt>(items[k]) + 0x80;
    }
    if (bits < 0x100) {
      char* out = bytes.reserve(sizeof word);
      put_word(out, word << 8 | items.size() << kBitsOfWidth | kLogOfByte);
      return bytes.commit(out + 1 + items.size());
    }
  }
  pack_any(value, type, bytes, meter);
}

/// Makes a value in which no two places share a list, and moves `bytes` past it.
Int unpack(const char*& bytes, const Type& type, Heap& heap);

}  // namespace whowins::vm
