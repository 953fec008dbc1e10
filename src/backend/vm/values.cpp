#include "backend/vm/values.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace whowins::vm {
namespace {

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

// The length and the width of the widest item, then every item in that width.
void pack_words(std::span<const Int> items, ByteBuffer& bytes) {
  UInt bits = 0;
  for (const Int item : items) bits |= zigzag(item);
  const unsigned width = bits >> 8 == 0 ? 0 : bits >> 16 == 0 ? 1 : bits >> 32 == 0 ? 2 : 3;
  char* out = put_varint(bytes.reserve(kLongestVarint + (items.size() << width)), items.size() << 2 | width);
  bytes.commit(width == 0   ? put_all<std::int8_t>(out, items)
               : width == 1 ? put_all<std::int16_t>(out, items)
               : width == 2 ? put_all<std::int32_t>(out, items)
                            : put_all<Int>(out, items));
}

Int unpack_words(const char*& bytes, Heap& heap) {
  const UInt header = take_varint(bytes);
  const Sequence& object = heap.make(header >> 2);
  switch (header & 3) {
    case 0: take_all<std::int8_t>(bytes, object.view()); break;
    case 1: take_all<std::int16_t>(bytes, object.view()); break;
    case 2: take_all<std::int32_t>(bytes, object.view()); break;
    default: take_all<Int>(bytes, object.view());
  }
  return address(object);
}

// Lists may share their parts, so a small value can stand for a huge tree.
Value datum_within(Int value, const Type& type, Meter& meter, std::size_t& bytes) {
  using Kind = Value::Kind;
  if (type.is(TypeKind::number)) return {.kind = type.is_bool() ? Kind::truth : Kind::number, .number = value};
  const std::span<const Int> items = sequence(value).view();
  meter.spend(1 + items.size());
  meter.memory().expect_room(bytes += items.size() * (type.is(TypeKind::string) ? 1 : sizeof(Value)));
  if (type.is(TypeKind::string)) return {.kind = Kind::text, .text = utf8_of(value)};
  Value datum{.kind = type.is(TypeKind::list) ? Kind::list : Kind::tuple};
  datum.items.reserve(items.size());
  for (std::size_t k = 0; k < items.size(); ++k)
    datum.items.push_back(datum_within(items[k], type.item(k), meter, bytes));
  return datum;
}

}  // namespace

int compare(Int a, Int b, const Type& type, Meter& meter) {
  if (a == b) return 0;
  if (type.is(TypeKind::number)) return a < b ? -1 : 1;
  const std::span<const Int> left = sequence(a).view();
  const std::span<const Int> right = sequence(b).view();
  const std::size_t common = std::min(left.size(), right.size());
  const bool plain = holds_plain_words(type);
  int order = 0;
  std::size_t k = 0;
  for (; k < common && order == 0; ++k) {
    if (left[k] != right[k])
      order = plain ? (left[k] < right[k] ? -1 : 1) : compare(left[k], right[k], type.item(k), meter);
  }
  meter.spend(k / 4);
  return order != 0 ? order : sign(std::ssize(left) - std::ssize(right));
}

bool equal(Int a, Int b, const Type& type, Meter& meter) {
  return a == b ||
         (!type.is(TypeKind::number) && sequence(a).size == sequence(b).size && compare(a, b, type, meter) == 0);
}

void pack_any(Int value, const Type& type, ByteBuffer& bytes, Meter& meter) {
  if (type.is(TypeKind::number)) return bytes.commit(put_varint(bytes.reserve(kLongestVarint), zigzag(value)));
  const std::span<const Int> items = sequence(value).view();
  meter.spend(1 + items.size() / (holds_plain_words(type) ? 4 : 1));
  if (holds_plain_words(type)) return pack_words(items, bytes);
  if (type.is(TypeKind::list)) bytes.commit(put_varint(bytes.reserve(kLongestVarint), items.size()));
  for (std::size_t k = 0; k < items.size(); ++k) pack(items[k], type.item(k), bytes, meter);
}

Int unpack(const char*& bytes, const Type& type, Heap& heap) {
  if (type.is(TypeKind::number)) return unzigzag(take_varint(bytes));
  if (holds_plain_words(type)) return unpack_words(bytes, heap);
  const Sequence& object = heap.make(type.is(TypeKind::list) ? take_varint(bytes) : type.items.size());
  for (std::size_t k = 0; k < object.size; ++k) object.items[k] = unpack(bytes, type.item(k), heap);
  return address(object);
}

Int deep_copy(Int value, const Type& type, Heap& heap) {
  if (type.is(TypeKind::number) || type.is(TypeKind::string)) return value;
  heap.meter().spend(1);
  const Sequence& object = heap.copy(sequence(value).view());
  for (std::size_t k = 0; k < object.size && !holds_plain_words(type); ++k)
    object.items[k] = deep_copy(object.items[k], type.item(k), heap);
  return address(object);
}

void freeze(Int value, const Type& type) {
  if (type.is(TypeKind::number) || type.is(TypeKind::string)) return;
  Sequence& object = sequence(value);
  if (std::exchange(object.epoch, Heap::kFrozen) == Heap::kFrozen || holds_plain_words(type)) return;
  for (std::size_t k = 0; k < object.size; ++k) freeze(object.items[k], type.item(k));
}

bool shares_a_list(Int value, const Type& type, std::pmr::unordered_set<Int>& seen) {
  if (type.is(TypeKind::number) || type.is(TypeKind::string)) return false;
  const Sequence& object = sequence(value);
  if (type.is(TypeKind::list) && (object.epoch == Heap::kFrozen || !seen.insert(value).second)) return true;
  for (std::size_t k = 0; k < object.size && !holds_plain_words(type); ++k) {
    if (shares_a_list(object.items[k], type.item(k), seen)) return true;
  }
  return false;
}

Value to_datum(Int value, const Type& type, Meter& meter) {
  std::size_t bytes = 0;
  return datum_within(value, type, meter, bytes);
}

std::string to_text(Int value, const Type& type, Meter& meter) {
  return type.is(TypeKind::string) ? utf8_of(value) : game::repr(to_datum(value, type, meter));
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
  return code < Int{kAscii} ? address(kAsciiStrings[static_cast<std::size_t>(code)]) : address(heap.copy({&code, 1}));
}

}  // namespace whowins::vm
