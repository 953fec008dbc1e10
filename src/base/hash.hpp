// The library's one hash function.
//
// The method is the folded multiply, which wyhash also uses: two words are multiplied into 128 bits, and the halves of
// the product are xored. It is fast on short keys, and it is not meant to withstand keys that are chosen to collide.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/integers.hpp"

namespace whowins {

/// Reads an unsigned integer from bytes that need not be aligned, in the byte order of the machine.
template <class Unsigned>
[[nodiscard]] inline UInt load_unaligned(const char* bytes) {
  Unsigned value = 0;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// Mixes two words into one, in which every bit depends on both.
[[nodiscard]] inline UInt folded_multiply(UInt a, UInt b) {
  // Dense odd constants keep small operands, which are the usual ones, from giving a small product.
  constexpr UInt kFirstMask = 0x9E3779B97F4A7C15;
  constexpr UInt kSecondMask = 0xD6E8FEB86659FD93;
  const WideWord product = WideWord{a ^ kFirstMask} * (b ^ kSecondMask);
  return static_cast<UInt>(product) ^ static_cast<UInt>(product >> 64);
}

/// A 64-bit hash, which is the same on every little-endian target, whatever the width of `size_t`. Any of its bits may
/// serve as an index. Each seed gives another function. It takes one multiplication for every 16 bytes.
[[nodiscard]] inline UInt hash_bytes(std::string_view bytes, UInt seed = 0) {
  const char* at = bytes.data();
  std::size_t size = bytes.size();
  UInt state = 2 * UInt{size} + seed;
  for (; size > 16; at += 16, size -= 16) {
    state += folded_multiply(load_unaligned<UInt>(at) ^ state, load_unaligned<UInt>(at + 8));
  }

  // The loads from both ends of the rest may overlap, which spares a loop over single bytes.
  const auto finish = [state](UInt front, UInt back) { return folded_multiply(folded_multiply(front, back), state); };
  if (size >= 8) return finish(load_unaligned<UInt>(at), load_unaligned<UInt>(at + size - 8));
  if (size >= 4) return finish(load_unaligned<std::uint32_t>(at), load_unaligned<std::uint32_t>(at + size - 4));
  if (size == 0) return folded_multiply(0, state);
  return finish(load_unaligned<std::uint8_t>(at) << 8 | load_unaligned<std::uint8_t>(at + size / 2),
                load_unaligned<std::uint8_t>(at + size - 1));
}

}  // namespace whowins
