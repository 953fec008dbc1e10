#include "backend/vm/packing.hpp"

#include <cstring>

#include "backend/vm/dict.hpp"
#include "backend/vm/set.hpp"
#include "backend/vm/steps.hpp"

namespace whowins::vm {
namespace {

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

void append_varint(ByteBuffer& bytes, UInt value) { bytes.commit(put_varint(bytes.reserve(kLongestVarint), value)); }

void pack_set(Set set, const Type& member, ByteBuffer& bytes, Meter& meter) {
  append_varint(bytes, set.size());
  set.for_each([&](Int each) { pack(each, member, bytes, meter); });
}

Int unpack_set(const char*& bytes, const Type& member, Heap& heap) {
  const Sequence& members = heap.make(take_varint(bytes));
  for (Int& each : members.view()) each = unpack(bytes, member, heap);
  return Set::of_sorted(members.view(), heap).value();
}

// A closure is the index of its function, and then the values that it holds. Their types are not known here.
void pack_factory(Int factory, ByteBuffer& bytes) {
  if (factory != kNone && sequence(factory).size > 1) {
    throw Fault{"a defaultdict whose default uses local variables cannot be kept",
                "keep a dict(...) of it, and read that with get()"};
  }
  append_varint(bytes, factory == kNone ? 0 : 1 + static_cast<UInt>(sequence(factory).items[0]));
}

Int unpack_factory(const char*& bytes, Heap& heap) {
  const Int function = static_cast<Int>(take_varint(bytes)) - 1;
  return function < 0 ? kNone : address(heap.copy({&function, 1}));
}

void pack_dict(Dict dict, const Type& type, ByteBuffer& bytes, Meter& meter) {
  if (type.may_be(lang::kDefaultdict)) pack_factory(dict.factory(), bytes);
  append_varint(bytes, dict.size());
  dict.for_each([&](const Dict::Entry& entry) {
    pack(entry.key, type.item(), bytes, meter);
    pack(entry.mapped, type.mapped(), bytes, meter);
  });
}

Int unpack_dict(const char*& bytes, const Type& type, Heap& heap) {
  const Dict dict = Dict::make(type.may_be(lang::kDefaultdict) ? unpack_factory(bytes, heap) : kNone, heap);
  for (UInt left = take_varint(bytes); left > 0; --left) {
    const Int key = unpack(bytes, type.item(), heap);
    dict.set(key, unpack(bytes, type.mapped(), heap), type.item(), heap);
  }
  return dict.value();
}

}  // namespace

void pack_any(Int value, const Type& type, ByteBuffer& bytes, Meter& meter) {
  if (meets_none(type)) {
    append_varint(bytes, value == kNone ? 0 : 1);
    if (value == kNone) return;
  }
  if (type.is(TypeKind::number)) return append_varint(bytes, zigzag(value));

  if (type.is_table()) {
    meter.spend(1 + table_size(value));
    return type.is(TypeKind::set) ? pack_set(Set(value), type.item(), bytes, meter)
                                  : pack_dict(Dict(value), type, bytes, meter);
  }

  const std::span<const Int> items = sequence(value).view();
  meter.spend(1 + (holds_only_numbers(type) ? steps::to_scan(items.size()) : items.size()));
  if (holds_only_numbers(type)) return pack_numbers(items, bytes);

  // The size of a tuple is part of its type.
  if (type.is(TypeKind::list)) append_varint(bytes, items.size());
  for (std::size_t k = 0; k < items.size(); ++k) pack(items[k], type.item(k), bytes, meter);
}

Int unpack(const char*& bytes, const Type& type, Heap& heap) {
  if (meets_none(type) && take_varint(bytes) == 0) return kNone;
  if (type.is(TypeKind::number)) return unzigzag(take_varint(bytes));
  if (holds_only_numbers(type)) return unpack_numbers(bytes, heap);
  if (type.is(TypeKind::set)) return unpack_set(bytes, type.item(), heap);
  if (type.is(TypeKind::dict)) return unpack_dict(bytes, type, heap);

  const Sequence& object = heap.make(type.is(TypeKind::list) ? take_varint(bytes) : type.items.size());
  for (std::size_t k = 0; k < object.size; ++k) object.items[k] = unpack(bytes, type.item(k), heap);
  return address(object);
}

}  // namespace whowins::vm
