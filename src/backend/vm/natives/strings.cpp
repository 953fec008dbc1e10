#include <algorithm>
#include <bit>
#include <utility>

#include "backend/vm/arithmetic.hpp"
#include "backend/vm/natives/natives.hpp"
#include "backend/vm/steps.hpp"
#include "base/text.hpp"

namespace whowins::vm::natives {
namespace {

using Text = std::span<Int>;

// This is what `find` gives for a part that does not occur.
constexpr Int kNowhere = -1;

Text text(Int string) { return sequence(string).view(); }

enum class Direction : std::uint8_t { forwards, backwards };

// These are the white space of Unicode, and the four separators that Python counts among it.
bool is_space(Int code) {
  if (code < 0x80) return code == ' ' || (code >= '\t' && code <= '\r') || (code >= 0x1C && code <= 0x1F);
  return code == 0x85 || code == 0xA0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200A) || code == 0x2028 ||
         code == 0x2029 || code == 0x202F || code == 0x205F || code == 0x3000;
}

bool matches_at(Machine& machine, Text whole, std::size_t at, Text part) {
  const auto stop = std::ranges::mismatch(part, whole.subspan(at, part.size())).in1;
  machine.meter().spend(1 + steps::to_scan(static_cast<UInt>(stop - part.begin())));
  return stop == part.end();
}

// These are the places between `start` and `end` at which a part may begin. There are none if `first` is past `last`,
// and then not even an empty part is found.
struct Window {
  Int first;
  Int last;

  Window(Text whole, Text part, Int start, Int end) {
    const Int size = std::ssize(whole);
    first = start < 0 ? std::max<Int>(start + size, 0) : start;
    last = (end < 0 ? std::max<Int>(end + size, 0) : std::min(end, size)) - std::ssize(part);
  }
};

Int search(Machine& machine, Text whole, Text part, Window window, Direction direction = Direction::forwards) {
  if (window.first > window.last) return kNowhere;

  // Steps are counted once for a run of places, to keep that work out of the loop.
  constexpr Int kRun = 16;
  const Int step = direction == Direction::forwards ? 1 : -1;
  for (Int at = step > 0 ? window.first : window.last; at >= window.first && at <= window.last; at += step) {
    const auto place = static_cast<std::size_t>(at);
    if (part.empty() || (whole[place] == part[0] && matches_at(machine, whole, place, part))) return at;
    if (at % kRun == 0) machine.meter().charge(steps::to_copy(kRun));
  }
  return kNowhere;
}

Int search_all(Machine& machine, Text whole, Text part) {
  return search(machine, whole, part, Window(whole, part, 0, kIntMax));
}

void append_text(Heap& heap, Sequence& string, Text more) {
  heap.reserve(string, string.size + more.size());
  Heap::copy_words(more, string.items + string.size);
  string.size += static_cast<std::uint32_t>(more.size());
}

Window window_of(Int string, Int part, Int start, Int end) { return {text(string), text(part), start, end}; }

Text without_leading(Text whole, const auto& is_removed) {
  while (!whole.empty() && is_removed(whole.front())) whole = whole.subspan(1);
  return whole;
}

Text without_trailing(Text whole, const auto& is_removed) {
  while (!whole.empty() && is_removed(whole.back())) whole = whole.first(whole.size() - 1);
  return whole;
}

// Returns a predicate for what `strip`, `lstrip` or `rstrip` removes: the characters of the second argument, or white
// space if there is none.
auto strip_test(Machine& machine, const Int* arguments, const NativeCall& call) {
  const bool takes_spaces = call.arguments == 1;
  const Text removed = takes_spaces ? Text() : text(take<2>(arguments).back());
  return [&machine, takes_spaces, removed](Int code) {
    machine.meter().spend(1 + steps::to_copy(removed.size()));
    return takes_spaces ? is_space(code) : std::ranges::count(removed, code) > 0;
  };
}

// This is right for ASCII letters, and turns nothing else into one.
Int to_lower_case(Int code) { return code | 0x20; }

// What is no digit gets a value that is above every base.
Int digit_value(Int code) {
  if (code >= '0' && code <= '9') return code - '0';
  const Int letter = to_lower_case(code);
  return letter >= 'a' && letter <= 'z' ? letter - 'a' + 10 : kIntMax;
}

// Says whether the digits start with the "0b", "0o" or "0x" of their base.
bool has_prefix_of_base(Text digits, Int base) {
  if (digits.size() <= 2 || digits[0] != '0') return false;
  const Int letter = to_lower_case(digits[1]);
  return (base == 2 && letter == 'b') || (base == 8 && letter == 'o') || (base == 16 && letter == 'x');
}

}  // namespace

// A string that grows in a loop takes over the spare room behind the last one, which makes `s += c` cheap.
Int concatenate_strings(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [first, second] = take<2>(arguments);
  Sequence& left = sequence(first);
  const Text right = text(second);
  if (right.empty()) return first;

  Sequence& both = machine.heap().share(left.view());
  if (left.capacity - left.size >= right.size()) both.capacity = std::exchange(left.capacity, left.size);
  append_text(machine.heap(), both, right);
  return address(both);
}

Int characters(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [string] = take<1>(arguments);
  const Sequence& list = machine.heap().copy(text(string));
  for (Int& item : list.view()) item = character(item, machine.heap());
  return address(list);
}

Int text_of(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [value] = take<1>(arguments);
  return make_string(to_text(value, *call.type, machine.meter()), machine.heap());
}

Int spaced_text(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [list] = take<1>(arguments);
  std::pmr::string line(&machine.meter().memory());
  const std::span<const Int> items = sequence(list).view();
  for (const Int& item : items) {
    if (&item != items.data()) line += ' ';
    line += to_text(item, *call.type, machine.meter());
  }
  return make_string(line, machine.heap());
}

Int join(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [separator, list] = take<2>(arguments);
  const std::span<const Int> parts = sequence(list).view();
  UInt size = 0;
  for (const Int part : parts) size += text(part).size() + text(separator).size();

  Sequence& string = machine.heap().make(0, size);
  for (const Int& part : parts) {
    if (&part != parts.data()) append_text(machine.heap(), string, text(separator));
    append_text(machine.heap(), string, text(part));
  }
  machine.meter().charge(steps::to_process(parts.size()));
  return address(string);
}

Int has_part(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [string, part] = take<2>(arguments);
  return Int{search_all(machine, text(string), text(part)) != kNowhere};
}

Int count_parts(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [string, wanted, start, end] = take<4>(arguments);
  const Text whole = text(string);
  const Text part = text(wanted);
  Window window = window_of(string, wanted, start, end);
  if (window.first > window.last) return 0;
  if (part.size() == 1) {
    machine.meter().charge(steps::to_scan(whole.size()));
    return std::count(whole.data() + window.first, whole.data() + window.last + 1, part[0]);
  }

  // Occurrences do not overlap, and an empty part occurs once at each place.
  for (Int found = 0;; ++found) {
    const Int at = search(machine, whole, part, window);
    if (at == kNowhere) return found;
    window.first = at + std::max<Int>(std::ssize(part), 1);
  }
}

Int find(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [string, part, start, end] = take<4>(arguments);
  return search(machine, text(string), text(part), window_of(string, part, start, end));
}

Int rfind(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [string, part, start, end] = take<4>(arguments);
  return search(machine, text(string), text(part), window_of(string, part, start, end), Direction::backwards);
}

Int index_of_part(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [string, part] = take<2>(arguments);
  const Int at = find(machine, arguments, call);
  if (at == kNowhere) throw Fault{concat(in_quotes(utf8_of(part)), " is not in the string")};
  return at;
}

Int starts_with(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [string, part, start, end] = take<4>(arguments);
  const Window window = window_of(string, part, start, end);
  return Int{window.first <= window.last &&
             matches_at(machine, text(string), static_cast<std::size_t>(window.first), text(part))};
}

Int ends_with(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [string, part, start, end] = take<4>(arguments);
  const Window window = window_of(string, part, start, end);
  return Int{window.first <= window.last &&
             matches_at(machine, text(string), static_cast<std::size_t>(window.last), text(part))};
}

Int strip(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [string] = take<1>(arguments);
  const auto is_removed = strip_test(machine, arguments, call);
  return address(machine.heap().share(without_trailing(without_leading(text(string), is_removed), is_removed)));
}

Int lstrip(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [string] = take<1>(arguments);
  return address(machine.heap().share(without_leading(text(string), strip_test(machine, arguments, call))));
}

Int rstrip(Machine& machine, const Int* arguments, const NativeCall& call) {
  const auto [string] = take<1>(arguments);
  return address(machine.heap().share(without_trailing(text(string), strip_test(machine, arguments, call))));
}

Int split_at(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [string, separator_string, most_splits] = take<3>(arguments);
  const Text separator = text(separator_string);
  if (separator.empty()) throw Fault{"cannot split at an empty separator", "list(s) gives the characters"};

  Heap& heap = machine.heap();
  const Int list = address(heap.make(0));
  Text rest = text(string);
  machine.meter().charge(steps::to_scan(rest.size()));
  for (Int splits = 0; splits != most_splits; ++splits) {
    const Int at = search_all(machine, rest, separator);
    if (at == kNowhere) break;
    heap.append(list, address(heap.share(rest.first(static_cast<std::size_t>(at)))));
    rest = rest.subspan(static_cast<std::size_t>(at) + separator.size());
  }
  heap.append(list, address(heap.share(rest)));
  return list;
}

Int split_words(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [string, most_splits] = take<2>(arguments);
  Heap& heap = machine.heap();
  const Int list = address(heap.make(0));
  Text rest = without_leading(text(string), is_space);
  machine.meter().charge(steps::to_scan(rest.size()));
  for (Int splits = 0; !rest.empty(); ++splits) {
    const Text word(rest.begin(), splits == most_splits ? rest.end() : std::ranges::find_if(rest, is_space));
    heap.append(list, address(heap.share(word)));
    rest = without_leading(rest.subspan(word.size()), is_space);
  }
  return list;
}

Int parse_int(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [string, base] = take<2>(arguments);
  if (base < 2 || base > 36) throw Fault{concat("the base of int() must be from 2 to 36, not ", base)};
  // Games on the digits of a number read one in every move.
  if (text(string).size() == 1 && digit_value(text(string)[0]) < base) return digit_value(text(string)[0]);

  Text rest = without_trailing(without_leading(text(string), is_space), is_space);
  machine.meter().charge(steps::to_process(text(string).size()));
  const Int sign = !rest.empty() && rest[0] == '-' ? -1 : 1;
  if (!rest.empty() && (rest[0] == '-' || rest[0] == '+')) rest = rest.subspan(1);
  if (has_prefix_of_base(rest, base)) rest = rest.subspan(2);

  // Each digit is added with the sign, so that the least Int can be read too.
  Int value = 0;
  bool after_digit = false;
  for (const Int code : rest) {
    const Int digit = digit_value(code);
    const bool is_grouping = code == '_' && after_digit;
    after_digit = digit < base;
    if (!after_digit && !is_grouping) break;
    if (after_digit) value = checked_add(checked_multiply(value, base), sign * digit);
  }
  if (!after_digit) throw Fault{concat("int() cannot read ", in_quotes(utf8_of(string)), " as a number")};
  return value;
}

Int bin(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [n] = take<1>(arguments);
  std::string digits = n < 0 ? "-0b" : "0b";
  const UInt size = magnitude(n);
  for (auto bit = std::max<UInt>(static_cast<UInt>(std::bit_width(size)), 1); bit > 0; --bit) {
    digits += (size >> (bit - 1) & 1) != 0 ? '1' : '0';
  }
  return make_string(digits, machine.heap());
}

Int chr(Machine& machine, const Int* arguments, const NativeCall& /*call*/) {
  const auto [code] = take<1>(arguments);
  if (!is_character(code)) throw Fault{concat("chr() has no character for ", code)};
  return character(code, machine.heap());
}

Int ord(Machine& /*machine*/, const Int* arguments, const NativeCall& /*call*/) {
  const auto [string] = take<1>(arguments);
  if (text(string).size() != 1) throw Fault{concat("ord() takes one character, not ", in_quotes(utf8_of(string)))};
  return text(string)[0];
}

}  // namespace whowins::vm::natives
