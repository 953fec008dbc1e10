#include "backend/vm/values.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>

#include "backend/vm/steps.hpp"
#include "base/text.hpp"

namespace whowins::vm {
namespace {

// The strings of one ASCII character are constants, so that `s[i]` allocates nothing.
constexpr std::size_t kAscii = 128;

constexpr auto kAsciiCodes = [] {
  std::array<Int, kAscii> codes{};
  for (std::size_t code = 0; code < kAscii; ++code) codes.at(code) = static_cast<Int>(code);
  return codes;
}();

// Strings are never written to, except in spare capacity, which these have none of.
constexpr auto kAsciiStrings = [] {
  std::array<Sequence, kAscii> strings{};
  for (std::size_t code = 0; code < kAscii; ++code) {
    strings.at(code) = {const_cast<Int*>(&kAsciiCodes.at(code)), 1, 1, Heap::kFrozen};  // NOLINT(*-const-cast)
  }
  return strings;
}();

// A varint has seven bits of a number in each byte, the lowest first. The top bit of a byte says that another follows.
constexpr std::size_t kLongestVarint = 10;

char* put_varint(char* out, UInt value) {
  for (; value >= 0x80; value >>= 7) *out++ = static_cast<char>(value | 0x80);
  *out++ = static_cast<char>(value);
  return out;
}

UInt take_varint(const char*& bytes) {
  UInt value = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(*bytes++);
    value |= UInt{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
}

// Interleaves the signs, so that numbers near 0 are small.
UInt zigzag(Int value) { return static_cast<UInt>(value) << 1 ^ static_cast<UInt>(value >> 63); }
Int unzigzag(UInt bits) { return static_cast<Int>(bits >> 1 ^ (0 - (bits & 1))); }

template <class Narrow>
char* put_all(char* out, std::span<const Int> items) {
  for (const Int item : items) {
    const auto narrow = static_cast<Narrow>(item);
    std::memcpy(out, &narrow, sizeof narrow);
    out += sizeof narrow;
  }
  return out;
}

template <class Narrow>
void take_all(const char*& bytes, std::span<Int> items) {
  const char* in = bytes;
  for (Int& item : items) {
    Narrow narrow = 0;
    std::memcpy(&narrow, in, sizeof narrow);
    item = narrow;  // NOLINT(*-signed-char-misuse, cert-str34-c): a number, not a character
    in += sizeof narrow;
  }
  bytes = in;
}

ItemWidth width_for(std::span<const Int> items) {
  UInt bits = 0;
  for (const Int item : items) bits |= zigzag(item);

  if (bits >> 8 == 0) return ItemWidth::one_byte;
  if (bits >> 16 == 0) return ItemWidth::two_bytes;
  if (bits >> 32 == 0) return ItemWidth::four_bytes;
  return ItemWidth::eight_bytes;
}

void pack_numbers(std::span<const Int> items, ByteBuffer& bytes) {
  const ItemWidth width = width_for(items);
  char* out = bytes.reserve(kLongestVarint + (items.size() << static_cast<unsigned>(width)));
  out = put_varint(out, packed_header(items.size(), width));
  switch (width) {
    case ItemWidth::one_byte: out = put_all<std::int8_t>(out, items); break;
    case ItemWidth::two_bytes: out = put_all<std::int16_t>(out, items); break;
    case ItemWidth::four_bytes: out = put_all<std::int32_t>(out, items); break;
    case ItemWidth::eight_bytes: out = put_all<Int>(out, items); break;
  }
  bytes.commit(out);
}

Int unpack_numbers(const char*& bytes, Heap& heap) {
  const UInt header = take_varint(bytes);
  const Sequence& object = heap.make(header >> kItemWidthBits);
  switch (static_cast<ItemWidth>(header % (1U << kItemWidthBits))) {
    case ItemWidth::one_byte: take_all<std::int8_t>(bytes, object.view()); break;
    case ItemWidth::two_bytes: take_all<std::int16_t>(bytes, object.view()); break;
    case ItemWidth::four_bytes: take_all<std::int32_t>(bytes, object.view()); break;
    case ItemWidth::eight_bytes: take_all<Int>(bytes, object.view()); break;
  }
  return address(object);
}

bool may_hold_lists(const Type& type) { return !type.is(TypeKind::number) && !type.is(TypeKind::string); }

// Lists may share their parts, so a small value can stand for a huge tree. `bytes` therefore counts the memory that the
// result has taken so far, and is held against the limit.
Value to_value_counting(Int value, const Type& type, Meter& meter, std::size_t& bytes) {
  using Kind = Value::Kind;
  if (type.is(TypeKind::number)) return {.kind = type.is_bool() ? Kind::truth : Kind::number, .number = value};

  const std::span<const Int> items = sequence(value).view();
  meter.spend(1 + items.size());
  bytes += items.size() * (type.is(TypeKind::string) ? 1 : sizeof(Value));
  meter.memory().expect_room(bytes);
  if (type.is(TypeKind::string)) return {.kind = Kind::text, .text = utf8_of(value)};

  Value converted{.kind = type.is(TypeKind::list) ? Kind::list : Kind::tuple};
  converted.items.reserve(items.size());
  for (std::size_t k = 0; k < items.size(); ++k) {
    converted.items.push_back(to_value_counting(items[k], type.item(k), meter, bytes));
  }
  return converted;
}

}  // namespace

int compare(Int a, Int b, const Type& type, Meter& meter) {
  if (a == b) return 0;
  if (type.is(TypeKind::number)) return a < b ? -1 : 1;

  const std::span<const Int> left = sequence(a).view();
  const std::span<const Int> right = sequence(b).view();
  const std::size_t common = std::min(left.size(), right.size());
  const bool is_flat = holds_only_numbers(type);
  int order = 0;
  std::size_t k = 0;
  for (; k < common && order == 0; ++k) {
    if (left[k] != right[k]) {
      order = is_flat ? (left[k] < right[k] ? -1 : 1) : compare(left[k], right[k], type.item(k), meter);
    }
  }
  meter.spend(steps::to_scan(k));
  return order != 0 ? order : sign(std::ssize(left) - std::ssize(right));
}

bool equal(Int a, Int b, const Type& type, Meter& meter) {
  return a == b ||
         (!type.is(TypeKind::number) && sequence(a).size == sequence(b).size && compare(a, b, type, meter) == 0);
}

void pack_any(Int value, const Type& type, ByteBuffer& bytes, Meter& meter) {
  if (type.is(TypeKind::number)) return bytes.commit(put_varint(bytes.reserve(kLongestVarint), zigzag(value)));

  const std::span<const Int> items = sequence(value).view();
  meter.spend(1 + (holds_only_numbers(type) ? steps::to_scan(items.size()) : items.size()));
  if (holds_only_numbers(type)) return pack_numbers(items, bytes);

  // The size of a tuple is part of its type.
  if (type.is(TypeKind::list)) bytes.commit(put_varint(bytes.reserve(kLongestVarint), items.size()));
  for (std::size_t k = 0; k < items.size(); ++k) pack(items[k], type.item(k), bytes, meter);
}

Int unpack(const char*& bytes, const Type& type, Heap& heap) {
  if (type.is(TypeKind::number)) return unzigzag(take_varint(bytes));
  if (holds_only_numbers(type)) return unpack_numbers(bytes, heap);
  const Sequence& object = heap.make(type.is(TypeKind::list) ? take_varint(bytes) : type.items.size());
  for (std::size_t k = 0; k < object.size; ++k) object.items[k] = unpack(bytes, type.item(k), heap);
  return address(object);
}

Int deep_copy(Int value, const Type& type, Heap& heap) {
  if (!may_hold_lists(type)) return value;

  heap.meter().spend(1);
  const Sequence& object = heap.copy(sequence(value).view());
  for (std::size_t k = 0; k < object.size && !holds_only_numbers(type); ++k) {
    object.items[k] = deep_copy(object.items[k], type.item(k), heap);
  }
  return address(object);
}

void freeze(Int value, const Type& type) {
  if (!may_hold_lists(type)) return;

  Sequence& object = sequence(value);
  if (std::exchange(object.epoch, Heap::kFrozen) == Heap::kFrozen || holds_only_numbers(type)) return;
  for (std::size_t k = 0; k < object.size; ++k) freeze(object.items[k], type.item(k));
}

bool shares_a_list(Int value, const Type& type, std::pmr::unordered_set<Int>& seen) {
  if (!may_hold_lists(type)) return false;

  const Sequence& object = sequence(value);
  if (type.is(TypeKind::list) && (object.epoch == Heap::kFrozen || !seen.insert(value).second)) return true;
  for (std::size_t k = 0; k < object.size && !holds_only_numbers(type); ++k) {
    if (shares_a_list(object.items[k], type.item(k), seen)) return true;
  }
  return false;
}

Value to_value(Int value, const Type& type, Meter& meter) {
  std::size_t bytes = 0;
  return to_value_counting(value, type, meter, bytes);
}

std::string to_text(Int value, const Type& type, Meter& meter) {
  return type.is(TypeKind::string) ? utf8_of(value) : game::repr(to_value(value, type, meter));
}

std::string utf8_of(Int string) {
  std::string text;
  text.reserve(sequence(string).size);
  for (const Int code : sequence(string).view()) append_utf8(text, static_cast<char32_t>(code));
  return text;
}

Int make_string(std::string_view utf8, Heap& heap) {
  Sequence& string = heap.make(0, utf8.size());
  while (!utf8.empty()) string.items[string.size++] = take_utf8(utf8);
  string.capacity = string.size;
  return address(string);
}

Int character(Int code, Heap& heap) {
  assert(code >= 0);
  return code < Int{kAscii} ? address(kAsciiStrings[static_cast<std::size_t>(code)]) : address(heap.copy({&code, 1}));
}

}  // namespace whowins::vm
