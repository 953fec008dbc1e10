// Operations on whole values, guided by their types.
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

/// Negative, 0 or positive, in Python's order.
int compare(Int a, Int b, const Type& type, Meter& meter);
bool equal(Int a, Int b, const Type& type, Meter& meter);

inline bool holds_plain_words(const Type& type) {
  return (type.is(TypeKind::list) && type.items[0]->is(TypeKind::number)) || type.is(TypeKind::string);
}

/// Appends bytes that are equal exactly for equal values.
void pack_any(Int value, const Type& type, ByteBuffer& bytes, Meter& meter);

/// The same bytes, sooner for what most positions are: a short list of small numbers, or a short string.
[[gnu::always_inline]] inline void pack(Int value, const Type& type, ByteBuffer& bytes, Meter& meter) {
  constexpr std::size_t kShort = 31;
  if (holds_plain_words(type) && sequence(value).size <= kShort) {
    const std::span<const Int> items = sequence(value).view();
    char* out = bytes.reserve(1 + kShort);
    *out++ = static_cast<char>(items.size() << 2);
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

/// A copy in which no two places share a list.
Int deep_copy(Int value, const Type& type, Heap& heap);
/// Makes every list inside a value unchangeable.
void freeze(Int value, const Type& type);
/// Whether the value holds a list that is frozen or has been seen. Adds its lists to those that have.
bool shares_a_list(Int value, const Type& type, std::pmr::unordered_set<Int>& seen);

Value to_datum(Int value, const Type& type, Meter& meter);
/// As Python's `str`.
std::string to_text(Int value, const Type& type, Meter& meter);
std::string utf8_of(Int string);
Int make_string(std::string_view utf8, Heap& heap);
/// The string of one character.
Int character(Int code, Heap& heap);

}  // namespace whowins::vm
