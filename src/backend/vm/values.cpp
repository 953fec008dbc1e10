#include "backend/vm/values.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "backend/vm/dict.hpp"
#include "backend/vm/set.hpp"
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

bool may_hold_lists(Int value, const Type& type) {
  return (type.is(TypeKind::list) || type.is(TypeKind::tuple) || type.is_table()) && value != kNone;
}

// Visits each place in a container that may hold a list. Neither a member of a set nor a key can.
template <class Visit>
void for_each_place(Int container, const Type& type, const Visit& visit) {
  if (type.is(TypeKind::dict))
    return Dict(container).for_each([&](Dict::Entry& entry) { visit(entry.mapped, type.mapped()); });
  if (type.is(TypeKind::set) || holds_only_numbers(type)) return;
  for (std::size_t k = 0; Int & item : sequence(container).view()) visit(item, type.item(k++));
}

// Lists may share their parts, so a small value can stand for a huge tree. This therefore counts the memory that its
// result has taken so far, and holds that against the limit.
class Converter {
 public:
  explicit Converter(Meter& meter) : meter_(meter) {}

  Value convert(Int value, const Type& type) {
    if (is_none(value, type)) return {.kind = Kind::none};
    if (type.is(TypeKind::number)) return number(value, type);
    if (type.is_table()) return table(value, type);
    if (!type.is_sequence()) return {.kind = Kind::text, .text = type_name(type)};

    const std::span<const Int> items = sequence(value).view();
    count(items.size(), type.is(TypeKind::string) ? 1 : sizeof(Value));
    if (type.is(TypeKind::string)) return {.kind = Kind::text, .text = utf8_of(value)};

    Value converted{.kind = type.is(TypeKind::tuple) || type.own_classes() == lang::kTuple ? Kind::tuple : Kind::list};
    converted.items.reserve(items.size());
    for (std::size_t k = 0; k < items.size(); ++k) converted.items.push_back(convert(items[k], type.item(k)));
    return converted;
  }

 private:
  using Kind = Value::Kind;

  static Value number(Int value, const Type& type) {
    if (type.may_be(lang::kInfinity) && magnitude(value) == ir::kInfinite)
      return {.kind = Kind::infinity, .number = sign(value)};
    return {.kind = type.own_classes() == lang::kBool ? Kind::truth : Kind::number, .number = value};
  }

  Value table(Int value, const Type& type) {
    const bool is_set = type.is(TypeKind::set);
    count(table_size(value), (is_set ? 1 : 3) * sizeof(Value));
    Value converted{.kind = is_set ? Kind::set : Kind::dict};
    converted.items.reserve(table_size(value));
    if (is_set) {
      Set(value).for_each([&](Int member) { converted.items.push_back(convert(member, type.item())); });
    } else {
      Dict(value).for_each([&](const Dict::Entry& entry) {
        converted.items.push_back(
            game::tuple_value({convert(entry.key, type.item()), convert(entry.mapped, type.mapped())}));
      });
    }
    return converted;
  }

  void count(std::size_t items, std::size_t bytes_of_each) {
    meter_.spend(1 + items);
    bytes_ += items * bytes_of_each;
    meter_.memory().expect_room(bytes_);
  }

  Meter& meter_;
  std::size_t bytes_ = 0;
};

}  // namespace

bool is_plain_data(const Type& type) {
  if (type.is(TypeKind::number) || type.is(TypeKind::string)) return true;
  return type.is(TypeKind::tuple) &&
         std::ranges::all_of(type.items, [](const Type* item) { return is_plain_data(*item); });
}

Int deep_copy(Int value, const Type& type, Heap& heap) {
  if (!may_hold_lists(value, type)) return value;

  heap.meter().spend(1);
  if (type.is(TypeKind::set)) return Set(value).copy(heap).value();
  const Int copy =
      type.is(TypeKind::dict) ? Dict(value).copy(heap).value() : address(heap.copy(sequence(value).view()));
  for_each_place(copy, type, [&](Int& item, const Type& item_type) { item = deep_copy(item, item_type, heap); });
  return copy;
}

void freeze(Int value, const Type& type) {
  if (!may_hold_lists(value, type) || std::exchange(sequence(value).epoch, Heap::kFrozen) == Heap::kFrozen) return;
  for_each_place(value, type, freeze);
}

bool shares_a_list(Int value, const Type& type, std::pmr::unordered_set<Int>& seen) {
  if (!may_hold_lists(value, type)) return false;

  const bool can_change = !type.is(TypeKind::tuple) && (type.own_classes() & ~(lang::kTuple | lang::kFrozenset)) != 0;
  bool shares = can_change && (sequence(value).epoch == Heap::kFrozen || !seen.insert(value).second);
  for_each_place(value, type,
                 [&](Int item, const Type& item_type) { shares = shares || shares_a_list(item, item_type, seen); });
  return shares;
}

Value to_value(Int value, const Type& type, Meter& meter) { return Converter(meter).convert(value, type); }

std::string to_text(Int value, const Type& type, Meter& meter) {
  return type.is(TypeKind::string) && value != kNone ? utf8_of(value) : game::repr(to_value(value, type, meter));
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
