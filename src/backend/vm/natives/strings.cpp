#include <algorithm>

#include "backend/vm/arithmetic.hpp"
#include "backend/vm/natives/natives.hpp"
#include "base/text.hpp"

namespace whowins::vm::natives {
namespace {

using Text = std::span<Int>;

constexpr Int kNowhere = -1;

Text text(Int string) { return sequence(string).view(); }

enum class Direction : std::uint8_t { forwards, backwards };

// The white space of Unicode, and the four separators that Python counts among it.
bool is_space(Int code) {
  if (code < 0x80) return code == ' ' || (code >= '\t' && code <= '\r') || (code >= 0x1C && code <= 0x1F);
  return code == 0x85 || code == 0xA0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200A) || code == 0x2028 ||
         code == 0x2029 || code == 0x202F || code == 0x205F || code == 0x3000;
}

bool matches_at(Machine& machine, Text whole, std::size_t at, Text part) {
  const auto stop = std::ranges::mismatch(part, whole.subspan(at, part.size())).in1;
  machine.meter().spend(1 + static_cast<UInt>(stop - part.begin()) / 4);
  return stop == part.end();
}

// The stretch that `start` and `end` leave, which unlike a slice may also be less than empty.
struct Window {
  Int first;
  Int last;  // the last place at which `part` fits

  Window(Text whole, Text part, Int start, Int end) {
    const Int size = std::ssize(whole);
    first = start < 0 ? std::max<Int>(start + size, 0) : start;
    last = (end < 0 ? std::max<Int>(end + size, 0) : std::min(end, size)) - std::ssize(part);
  }
};

Int search(Machine& machine, Text whole, Text part, Window window, Direction direction = Direction::forwards) {
  if (window.first > window.last) return kNowhere;

  const Int step = direction == Direction::forwards ? 1 : -1;
  for (Int at = step > 0 ? window.first : window.last; at >= window.first && at <= window.last; at += step) {
    const auto place = static_cast<std::size_t>(at);
    if (part.empty() || (whole[place] == part[0] && matches_at(machine, whole, place, part))) return at;
    if (at % 16 == 0) machine.meter().charge(2);
  }
  return kNowhere;
}

Int search_from(Machine& machine, Text whole, Text part, std::size_t start) {
  return search(machine, whole, part, Window(whole, part, static_cast<Int>(start), kIntMax));
}

void append_text(Heap& heap, Sequence& string, Text more) {
  heap.reserve(string, string.size + more.size());
  Heap::copy_words(more, string.items + string.size);
  string.size += static_cast<std::uint32_t>(more.size());
}

// The arguments are the string, the part, start and end.
Window window_of(const Int* x) { return {text(x[0]), text(x[1]), x[2], x[3]}; }

Text without_leading(Text whole, const auto& goes) {
  while (!whole.empty() && goes(whole.front())) whole = whole.subspan(1);
  return whole;
}

Text without_trailing(Text whole, const auto& goes) {
  while (!whole.empty() && goes(whole.back())) whole = whole.first(whole.size() - 1);
  return whole;
}

// Tells the characters that a call of `strip` or its kin removes.
auto is_stripped(Machine& machine, const Int* x, const NativeCall& call) {
  return [&machine, x, takes_spaces = call.arguments == 1](Int code) {
    machine.meter().spend(takes_spaces ? 1 : 1 + text(x[1]).size() / 8);
    return takes_spaces ? is_space(code) : std::ranges::count(text(x[1]), code) > 0;
  };
}

// Above every base for what is no digit.
Int digit_value(Int code) {
  if (code >= '0' && code <= '9') return code - '0';
  const Int letter = code | 0x20;
  return letter >= 'a' && letter <= 'z' ? letter - 'a' + 10 : kIntMax;
}

}  // namespace

// A string that grows in a loop takes over the spare room behind the last one, which makes `s += c` cheap.
Int concatenate_strings(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  Sequence& left = sequence(x[0]);
  const Text right = text(x[1]);
  if (right.empty()) return x[0];
  Sequence& both = machine.heap().share(left.view());
  if (left.capacity - left.size >= right.size()) both.capacity = std::exchange(left.capacity, left.size);
  append_text(machine.heap(), both, right);
  return address(both);
}

Int characters(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Sequence& list = machine.heap().copy(text(x[0]));
  for (Int& item : list.view()) item = character(item, machine.heap());
  return address(list);
}

Int text_of(Machine& machine, const Int* x, const NativeCall& call) {
  return make_string(to_text(x[0], *call.type, machine.meter()), machine.heap());
}

Int spaced_text(Machine& machine, const Int* x, const NativeCall& call) {
  std::pmr::string line(&machine.meter().memory());
  const std::span<const Int> items = sequence(x[0]).view();
  for (const Int& item : items) {
    if (&item != items.data()) line += ' ';
    line += to_text(item, *call.type, machine.meter());
  }
  return make_string(line, machine.heap());
}

Int join(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const std::span<const Int> parts = sequence(x[1]).view();
  std::size_t size = 0;
  for (const Int part : parts) size += text(part).size() + text(x[0]).size();
  Sequence& string = machine.heap().make(0, size);
  for (const Int& part : parts) {
    if (&part != parts.data()) append_text(machine.heap(), string, text(x[0]));
    append_text(machine.heap(), string, text(part));
  }
  machine.meter().charge(parts.size() / 2);
  return address(string);
}

Int has_part(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  return Int{search_from(machine, text(x[0]), text(x[1]), 0) != kNowhere};
}

Int count_parts(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Text whole = text(x[0]);
  const Text part = text(x[1]);
  Window window = window_of(x);
  if (window.first > window.last) return 0;
  if (part.size() == 1) {
    machine.meter().charge(whole.size() / 4);
    return std::count(whole.begin() + window.first, whole.begin() + window.last + 1, part[0]);
  }
  Int found = 0;
  for (Int at = 0; (at = search(machine, whole, part, window)) != kNowhere; ++found) {
    window.first = at + std::max<Int>(std::ssize(part), 1);
  }
  return found;
}

Int find(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  return search(machine, text(x[0]), text(x[1]), window_of(x));
}

Int rfind(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  return search(machine, text(x[0]), text(x[1]), window_of(x), Direction::backwards);
}

Int index_of_part(Machine& machine, const Int* x, const NativeCall& call) {
  const Int at = find(machine, x, call);
  if (at == kNowhere) throw Fault{concat(in_quotes(utf8_of(x[1])), " is not in the string")};
  return at;
}

Int starts_with(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Window window = window_of(x);
  return Int{window.first <= window.last &&
             matches_at(machine, text(x[0]), static_cast<std::size_t>(window.first), text(x[1]))};
}

Int ends_with(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Window window = window_of(x);
  return Int{window.first <= window.last &&
             matches_at(machine, text(x[0]), static_cast<std::size_t>(window.last), text(x[1]))};
}

Int strip(Machine& machine, const Int* x, const NativeCall& call) {
  const auto goes = is_stripped(machine, x, call);
  return address(machine.heap().share(without_trailing(without_leading(text(x[0]), goes), goes)));
}

Int lstrip(Machine& machine, const Int* x, const NativeCall& call) {
  return address(machine.heap().share(without_leading(text(x[0]), is_stripped(machine, x, call))));
}

Int rstrip(Machine& machine, const Int* x, const NativeCall& call) {
  return address(machine.heap().share(without_trailing(text(x[0]), is_stripped(machine, x, call))));
}

Int split_at(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Text separator = text(x[1]);
  if (separator.empty()) throw Fault{"cannot split at an empty separator", "list(s) gives the characters"};

  Heap& heap = machine.heap();
  const Int list = address(heap.make(0));
  Text rest = text(x[0]);
  machine.meter().charge(rest.size() / 4);
  for (Int splits = 0; splits != x[2]; ++splits) {
    const Int at = search_from(machine, rest, separator, 0);
    if (at == kNowhere) break;
    heap.append(list, address(heap.share(rest.first(static_cast<std::size_t>(at)))));
    rest = rest.subspan(static_cast<std::size_t>(at) + separator.size());
  }
  heap.append(list, address(heap.share(rest)));
  return list;
}

Int split_words(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  Heap& heap = machine.heap();
  const Int list = address(heap.make(0));
  Text rest = without_leading(text(x[0]), is_space);
  machine.meter().charge(rest.size() / 4);
  for (Int splits = 0; !rest.empty(); ++splits) {
    const Text word(rest.begin(), splits == x[1] ? rest.end() : std::ranges::find_if(rest, is_space));
    heap.append(list, address(heap.share(word)));
    rest = without_leading(rest.subspan(word.size()), is_space);
  }
  return list;
}

Int parse_int(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Int base = x[1];
  if (base < 2 || base > 36) throw Fault{concat("the base of int() must be from 2 to 36, not ", base)};
  Text rest = without_trailing(without_leading(text(x[0]), is_space), is_space);
  machine.meter().charge(text(x[0]).size() / 2);
  const Int sign = !rest.empty() && rest[0] == '-' ? -1 : 1;
  if (!rest.empty() && (rest[0] == '-' || rest[0] == '+')) rest = rest.subspan(1);
  const Int prefix = base == 2 ? 'b' : base == 8 ? 'o' : base == 16 ? 'x' : kNowhere;
  if (rest.size() > 2 && rest[0] == '0' && (rest[1] | 0x20) == prefix) rest = rest.subspan(2);
  Int value = 0;
  bool after_digit = false;
  for (const Int code : rest) {
    const Int digit = digit_value(code);
    const bool is_grouping = code == '_' && after_digit;
    after_digit = digit < base;
    if (!after_digit && !is_grouping) break;
    if (after_digit) value = checked_add(checked_multiply(value, base), sign * digit);
  }
  if (!after_digit) throw Fault{concat("int() cannot read ", in_quotes(utf8_of(x[0])), " as a number")};
  return value;
}

Int bin(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  std::string digits = x[0] < 0 ? "-0b" : "0b";
  const UInt size = magnitude(x[0]);
  for (auto bit = std::max<UInt>(static_cast<UInt>(std::bit_width(size)), 1); bit > 0; --bit)
    digits += (size >> (bit - 1) & 1) != 0 ? '1' : '0';
  return make_string(digits, machine.heap());
}

Int chr(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  if (!is_character(x[0])) throw Fault{concat("chr() has no character for ", x[0])};
  return character(x[0], machine.heap());
}

Int ord(Machine& /*machine*/, const Int* x, const NativeCall& /*call*/) {
  if (text(x[0]).size() != 1) throw Fault{concat("ord() takes one character, not ", in_quotes(utf8_of(x[0])))};
  return text(x[0])[0];
}

}  // namespace whowins::vm::natives
