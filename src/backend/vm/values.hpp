// These operations work on whole values. A value does not say what it is, so each takes its type.
#pragma once

#include <string>
#include <unordered_set>

#include "backend/vm/heap.hpp"
#include "base/memory.hpp"
#include "game/value.hpp"
#include "lang/check/types.hpp"

namespace whowins::vm {

using lang::Type;
using lang::TypeKind;

/// Returns a negative number, 0 or a positive number, by Python's order.
int compare(Int a, Int b, const Type& type, Meter& meter);
bool equal(Int a, Int b, const Type& type, Meter& meter);

/// Says whether it is a string or a list of numbers, whose items can be handled in bulk.
inline bool holds_only_numbers(const Type& type) {
  return (type.is(TypeKind::list) && type.items[0]->is(TypeKind::number)) || type.is(TypeKind::string);
}

/// A string or a list of numbers is packed with all its items as wide as the widest needs. The value of each code is
/// the logarithm of the number of bytes.
enum class ItemWidth : std::uint8_t { one_byte = 0, two_bytes = 1, four_bytes = 2, eight_bytes = 3 };
inline constexpr unsigned kItemWidthBits = 2;

/// This number comes before the items, as a varint.
constexpr UInt packed_header(UInt size, ItemWidth width) { return size << kItemWidthBits | static_cast<UInt>(width); }

/// Appends bytes that are equal exactly for equal values.
void pack_any(Int value, const Type& type, ByteBuffer& bytes, Meter& meter);

/// Appends the same bytes as `pack_any`, but sooner for what most positions are: a short list of small numbers, or a
/// short string.
[[gnu::always_inline]] inline void pack(Int value, const Type& type, ByteBuffer& bytes, Meter& meter) {
  // Up to this length, the header is a varint of one byte.
  constexpr std::size_t kShort = 0x7F >> kItemWidthBits;
  if (holds_only_numbers(type) && sequence(value).size <= kShort) {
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

/// Makes a copy in which no two places share a list.
Int deep_copy(Int value, const Type& type, Heap& heap);
/// Makes every list inside a value unchangeable.
void freeze(Int value, const Type& type);
/// Says whether the value holds a list that is frozen or in `seen`, and adds its lists to `seen`.
bool shares_a_list(Int value, const Type& type, std::pmr::unordered_set<Int>& seen);

/// Converts a value of the machine to one that the library hands out.
Value to_value(Int value, const Type& type, Meter& meter);
/// Returns what Python's `str` would.
std::string to_text(Int value, const Type& type, Meter& meter);
std::string utf8_of(Int string);
Int make_string(std::string_view utf8, Heap& heap);
/// Returns the string of one character.
Int character(Int code, Heap& heap);

}  // namespace whowins::vm
