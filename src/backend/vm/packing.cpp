#include "backend/vm/packing.hpp"

#include <algorithm>
#include <bit>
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

// This logarithm is that of no width. It marks a list whose items are packed one by one.
constexpr unsigned kNotNumbers = 7;

std::size_t bytes_for(UInt items, unsigned log_width) {
  return static_cast<std::size_t>(((items << log_width) + 7) / 8);
}

template <unsigned LogWidth, class ItemAt>
[[gnu::always_inline]] inline char* put_items(char* out, std::size_t size, const ItemAt& item_at) {
  constexpr unsigned kWidth = 1U << LogWidth;
  constexpr UInt kMask = ~UInt{0} >> (64 - kWidth);

  out = put_varint(out, UInt{size} << kBitsOfWidth | LogWidth);
  for (std::size_t first = 0; first < size; first += 64 / kWidth) {
    const std::size_t count = std::min<std::size_t>(size - first, 64 / kWidth);
    UInt word = 0;
    for (std::size_t k = first + count; k-- > first;)
      word = word << kWidth % 64 | (static_cast<UInt>(item_at(k)) & kMask);
    put_word(out, word);
    out += bytes_for(count, LogWidth);
  }
  return out;
}

template <unsigned LogWidth>
[[gnu::always_inline]] inline void take_items(const char*& bytes, std::span<Int> items) {
  constexpr unsigned kWidth = 1U << LogWidth;

  for (std::size_t first = 0; first < items.size(); first += 64 / kWidth) {
    const std::size_t count = std::min<std::size_t>(items.size() - first, 64 / kWidth);
    UInt word = 0;
    for (std::size_t k = bytes_for(count, LogWidth); k-- > 0;) word = word << 8 | static_cast<unsigned char>(bytes[k]);
    bytes += bytes_for(count, LogWidth);

    for (Int& item : items.subspan(first, count)) {
      item = kWidth == 1 ? static_cast<Int>(word & 1) : static_cast<Int>(word << (64 - kWidth)) >> (64 - kWidth);
      word >>= kWidth % 64;
    }
  }
}

// Calls `use` with a logarithm as a constant, so that each width gets loops of its own.
template <class Use>
[[gnu::always_inline]] inline void with_constant(unsigned log_width, const Use& use) {
  switch (log_width) {
    case 0: return use(std::integral_constant<unsigned, 0>());
    case 1: return use(std::integral_constant<unsigned, 1>());
    case 2: return use(std::integral_constant<unsigned, 2>());
    case 3: return use(std::integral_constant<unsigned, 3>());
    case 4: return use(std::integral_constant<unsigned, 4>());
    case 5: return use(std::integral_constant<unsigned, 5>());
    default: return use(std::integral_constant<unsigned, 6>());
  }
}

[[gnu::always_inline]] inline unsigned log_width_for(std::span<const Int> items) {
  Int all = 0;
  for (const Int item : items) all |= item;
  if (all == 0 || all == 1) return 0;

  // A negative number needs the bits of its complement, and every number needs one for its sign.
  if (all < 0) {
    all = 0;
    for (const Int item : items) all |= item < 0 ? ~item : item;
  }
  return static_cast<unsigned>(std::bit_width(static_cast<unsigned>(std::bit_width(static_cast<UInt>(all | 1)))));
}

[[gnu::always_inline]] inline void pack_numbers(std::span<const Int> items, const Type& type, ByteBuffer& bytes) {
  const unsigned log_width = type.is(TypeKind::list) && type.item().is_bool() ? 0 : log_width_for(items);
  char* out = bytes.reserve(kLongestVarint + bytes_for(items.size(), log_width) + sizeof(UInt));
  with_constant(log_width, [&](auto log) __attribute__((always_inline)) {
    out = put_items<log>(out, items.size(), [&](std::size_t k) { return items[k]; });
  });
  bytes.commit(out);
}

Sequence& unpack_numbers(UInt header, const char*& bytes, Heap& heap) {
  Sequence& object = heap.make(header >> kBitsOfWidth);
  with_constant(header % (1U << kBitsOfWidth), [&](auto log) { take_items<log>(bytes, object.view()); });
  return object;
}

bool is_list_of_strings(const Type& type) {
  return type.is(TypeKind::list) && type.item().is(TypeKind::string) && !meets_none(type.item());
}

// A board is often a list of characters, which is packed as the string of them.
bool packs_as_characters(std::span<const Int> strings, ByteBuffer& bytes) {
  const auto is_character = [](Int string) { return sequence(string).size == 1 && sequence(string).items[0] < 0x80; };
  if (!std::ranges::all_of(strings, is_character)) return false;

  char* out = bytes.reserve(kLongestVarint + strings.size() + sizeof(UInt));
  bytes.commit(
      put_items<kLogOfByte>(out, strings.size(), [&](std::size_t k) { return sequence(strings[k]).items[0]; }));
  return true;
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
  if (holds_only_numbers(type)) {
    meter.spend(1 + steps::to_scan(items.size()));
    return pack_numbers(items, type, bytes);
  }

  meter.spend(1 + items.size());
  if (is_list_of_strings(type) && packs_as_characters(items, bytes)) return;
  // The size of a tuple is part of its type.
  if (type.is(TypeKind::list)) append_varint(bytes, UInt{items.size()} << kBitsOfWidth | kNotNumbers);

  // The rows of a grid are short, so they are worth packing without a call for each.
  if (type.is(TypeKind::list) && holds_only_numbers(type.item()) && !meets_none(type.item())) {
    for (const Int row : items) {
      meter.spend(steps::to_scan(sequence(row).size));
      pack_numbers(sequence(row).view(), type.item(), bytes);
    }
    return;
  }
  for (std::size_t k = 0; k < items.size(); ++k) pack(items[k], type.item(k), bytes, meter);
}

Int unpack(const char*& bytes, const Type& type, Heap& heap) {
  if (meets_none(type) && take_varint(bytes) == 0) return kNone;
  if (type.is(TypeKind::number)) return unzigzag(take_varint(bytes));
  if (type.is(TypeKind::set)) return unpack_set(bytes, type.item(), heap);
  if (type.is(TypeKind::dict)) return unpack_dict(bytes, type, heap);

  std::size_t size = type.items.size();
  if (type.is(TypeKind::list) || type.is(TypeKind::string)) {
    const UInt header = take_varint(bytes);
    if (header % (1U << kBitsOfWidth) != kNotNumbers) {
      const Sequence& object = unpack_numbers(header, bytes, heap);
      if (holds_only_numbers(type)) return address(object);
      for (Int& code : object.view()) code = character(code, heap);
      return address(object);
    }
    size = static_cast<std::size_t>(header >> kBitsOfWidth);
  }

  const Sequence& object = heap.make(size);
  for (std::size_t k = 0; k < object.size; ++k) object.items[k] = unpack(bytes, type.item(k), heap);
  return address(object);
}

}  // namespace whowins::vm
