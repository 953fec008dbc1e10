#include <algorithm>

#include "backend/vm/arithmetic.hpp"
#include "backend/vm/natives/natives.hpp"
#include "base/text.hpp"

namespace whowins::vm::natives {
namespace {

using Text = std::span<Int>;

constexpr Int kNowhere = -1;

Text text(Int string) { return sequence(string).view(); }

bool is_space(Int code) { return code == ' ' || (code >= '\t' && code <= '\r') || (code >= 0x1C && code <= 0x1F); }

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

Int search(Machine& machine, Text whole, Text part, Window window, Int direction = 1) {
  if (window.first > window.last) return kNowhere;
  for (Int at = direction > 0 ? window.first : window.last; at >= window.first && at <= window.last; at += direction) {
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

Text stripped(Text whole, Int sides, const auto& goes) {
  while ((sides & kLeft) != 0 && !whole.empty() && goes(whole.front())) whole = whole.subspan(1);
  while ((sides & kRight) != 0 && !whole.empty() && goes(whole.back())) whole = whole.first(whole.size() - 1);
  return whole;
}

// Above every base for what is no digit.
Int digit_value(Int code) {
  if (code >= '0' && code <= '9') return code - '0';
  const Int letter = code | 0x20;
  return letter >= 'a' && letter <= 'z' ? letter - 'a' + 10 : kIntMax;
}

}  // namespace

// A string that grows in a loop takes over the spare room behind the last one, which makes `s += c` cheap.
Int append_string(Machine& machine, const Int* x, const NativeCall& /*call*/) {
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
  return call.type->is(TypeKind::string) ? x[0]
                                         : make_string(to_text(x[0], *call.type, machine.meter()), machine.heap());
}

Int answer_text(Machine& machine, const Int* x, const NativeCall& call) {
  if (!call.type->is(TypeKind::list) && !call.type->is(TypeKind::tuple)) return text_of(machine, x, call);
  std::pmr::string line(&machine.meter().memory());
  for (std::size_t k = 0; const Int item : sequence(x[0]).view()) {
    (line += k == 0 ? "" : " ") += to_text(item, call.type->item(k), machine.meter());
    ++k;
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

Int has_substring(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  return Int{search_from(machine, text(x[0]), text(x[1]), 0) != kNowhere};
}

Int count_parts(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Text whole = text(x[0]);
  const Text part = text(x[1]);
  Window window(whole, part, x[2], x[3]);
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

Int find(Machine& machine, const Int* x, const NativeCall& call) {
  const Int at = search(machine, text(x[0]), text(x[1]), Window(text(x[0]), text(x[1]), x[2], x[3]), sign(call.detail));
  if (at == kNowhere && call.detail % 2 == 0) throw Fault{concat(in_quotes(utf8_of(x[1])), " is not in the string")};
  return at;
}

Int has_end(Machine& machine, const Int* x, const NativeCall& call) {
  const auto is_there = [&](Int part) {
    const Window window(text(x[0]), text(part), x[2], x[3]);
    return window.first <= window.last &&
           matches_at(machine, text(x[0]), static_cast<std::size_t>(call.detail > 0 ? window.first : window.last),
                      text(part));
  };
  return Int{call.type->is(TypeKind::tuple) ? std::ranges::any_of(sequence(x[1]).view(), is_there) : is_there(x[1])};
}

Int strip(Machine& machine, const Int* x, const NativeCall& call) {
  const auto goes = [&](Int code) {
    machine.meter().spend(x[1] == 0 ? 1 : 1 + text(x[1]).size() / 8);
    return x[1] == 0 ? is_space(code) : std::ranges::count(text(x[1]), code) > 0;
  };
  return address(machine.heap().share(stripped(text(x[0]), call.detail, goes)));
}

Int replace(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Text whole = text(x[0]);
  const Text old = text(x[1]);
  Sequence& string = machine.heap().make(0, whole.size());
  std::size_t done = 0;
  for (Int made = 0, at = 0;
       made != x[3] && (at = search_from(machine, whole, old, done + (old.empty() && made > 0 ? 1 : 0))) != kNowhere;
       ++made) {
    append_text(machine.heap(), string, whole.subspan(done, static_cast<std::size_t>(at) - done));
    append_text(machine.heap(), string, text(x[2]));
    done = static_cast<std::size_t>(at) + old.size();
  }
  append_text(machine.heap(), string, whole.subspan(done));
  return address(string);
}

Int split(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const bool at_spaces = x[1] == 0;
  if (!at_spaces && text(x[1]).empty())
    throw Fault{"cannot split at an empty separator", "list(s) gives the characters"};
  const Int list = address(machine.heap().make(0));
  Text rest = text(x[0]);
  machine.meter().charge(rest.size() / 4);
  for (Int splits = 0;; ++splits) {
    if (at_spaces) rest = stripped(rest, kLeft, is_space);
    if (at_spaces && rest.empty()) return list;
    const Int at = splits == x[2] ? kNowhere
                   : at_spaces    ? std::ranges::find_if(rest, is_space) - rest.begin()
                                  : search_from(machine, rest, text(x[1]), 0);
    machine.heap().append(
        list, address(machine.heap().share(at == kNowhere ? rest : rest.first(static_cast<std::size_t>(at)))));
    if (at == kNowhere) return list;
    rest = rest.subspan(static_cast<std::size_t>(at) + (at_spaces ? 0 : text(x[1]).size()));
  }
}

Int to_int(Machine& machine, const Int* x, const NativeCall& /*call*/) {
  const Int base = x[1];
  if (base < 2 || base > 36) throw Fault{concat("the base of int() must be from 2 to 36, not ", base)};
  Text rest = stripped(text(x[0]), kLeft | kRight, is_space);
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
