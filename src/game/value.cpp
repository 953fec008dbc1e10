#include "game/value.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace whowins::game {
namespace {

// Python escapes controls, format characters, spaces other than ' ', and the ranges that Unicode keeps private or
// empty. It also escapes single code points that are not assigned yet, but which those are depends on its version.
bool is_printed_by_repr(char32_t code) {
  struct Run {
    char32_t first;
    char32_t last;
  };
  static constexpr auto kEscaped = std::to_array<Run>({
      {0, 0x1F},          {0x7F, 0xA0},        {0xAD, 0xAD},       {0x600, 0x605},     {0x61C, 0x61C},
      {0x6DD, 0x6DD},     {0x70F, 0x70F},      {0x890, 0x891},     {0x8E2, 0x8E2},     {0x1680, 0x1680},
      {0x180E, 0x180E},   {0x2000, 0x200F},    {0x2028, 0x202F},   {0x205F, 0x206F},   {0x3000, 0x3000},
      {0xD800, 0xF8FF},   {0xFDD0, 0xFDEF},    {0xFEFF, 0xFEFF},   {0xFFF0, 0xFFFB},   {0xFFFE, 0xFFFF},
      {0x110BD, 0x110BD}, {0x110CD, 0x110CD},  {0x13430, 0x1343F}, {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A},
      {0x40000, 0xE00FF}, {0xE01F0, 0x10FFFF},
  });
  for (const Run& run : kEscaped) {
    if (code <= run.last) return code < run.first;
  }
  return false;
}

std::string numeric_escape(char32_t code) {
  if (code < 0x100) return "\\x" + lowercase(hexadecimal(code, 2));
  if (code < 0x10000) return "\\u" + lowercase(hexadecimal(code, 4));
  return "\\U" + lowercase(hexadecimal(code, 8));
}

std::string string_repr(std::string_view text) {
  // Python prefers single quotes, unless only those would need escaping.
  const char quote = text.find('\'') != std::string_view::npos && text.find('"') == std::string_view::npos ? '"' : '\'';
  std::string shown(1, quote);
  while (!text.empty()) {
    const char32_t code = take_utf8(text);
    const std::size_t escape = std::u32string_view(U"\\\n\r\t").find(code);
    if (escape != std::u32string_view::npos) {
      shown += concat('\\', std::string_view("\\nrt")[escape]);
    } else if (code == static_cast<char32_t>(quote)) {
      shown += concat('\\', quote);
    } else if (!is_printed_by_repr(code)) {
      shown += numeric_escape(code);
    } else {
      append_utf8(shown, code);
    }
  }
  return shown + quote;
}

std::string bracketed(const Value& sequence, std::span<const std::string> items) {
  if (sequence.kind == Value::Kind::list) return concat('[', joined(items, ", "), ']');
  if (sequence.kind == Value::Kind::set && items.empty()) return "set()";
  if (sequence.kind != Value::Kind::tuple) return concat('{', joined(items, ", "), '}');
  return concat('(', joined(items, ", "), sequence.items.size() == 1 ? ",)" : ")");
}

// Writes an item of a container with `show`. That of a dict is a key and a value.
template <class Show>
std::string item_text(const Value& container, const Value& item, const Show& show) {
  return container.kind == Value::Kind::dict ? concat(show(item.items.front()), ": ", show(item.items.back()))
                                             : show(item);
}

std::string brief_text(std::string_view text, std::size_t width) {
  if (text.size() <= width) return string_repr(text);

  // Neither cut may fall inside a character.
  std::size_t head = width / 2;
  std::size_t tail = text.size() - width / 2;
  while (head > 0 && is_utf8_continuation(text[head])) --head;
  while (tail < text.size() && is_utf8_continuation(text[tail])) ++tail;
  return concat(string_repr(text.substr(0, head)), "...", string_repr(text.substr(tail)));
}

}  // namespace

Value list_value(std::span<const Int> values) {
  Value list{.kind = Value::Kind::list};
  list.items.reserve(values.size());
  for (const Int value : values) list.items.push_back({.number = value});
  return list;
}

std::size_t weight(const Value& value) {
  if (value.kind == Value::Kind::text) return value.text.size();
  if (!has_items(value)) return 1;
  std::size_t total = 0;
  for (const Value& item : value.items) total += weight(item);
  return total;
}

std::string repr(const Value& value) {
  switch (value.kind) {
    case Value::Kind::number: return concat(value.number);
    case Value::Kind::truth: return value.number != 0 ? "True" : "False";
    case Value::Kind::text: return string_repr(value.text);
    case Value::Kind::none: return "None";
    case Value::Kind::infinity: return value.number > 0 ? "inf" : "-inf";
    case Value::Kind::set:
    case Value::Kind::dict:
    case Value::Kind::list:
    case Value::Kind::tuple: break;
  }

  std::vector<std::string> items;
  items.reserve(value.items.size());
  for (const Value& item : value.items) items.push_back(item_text(value, item, repr));
  return bracketed(value, items);
}

std::string brief(const Value& value, std::size_t width) {
  if (value.kind == Value::Kind::text) return brief_text(value.text, width);
  if (!has_items(value)) return repr(value);

  // Items are taken from both ends in turn until the width is used up.
  std::vector<std::string> front;
  std::vector<std::string> back;
  const std::size_t size = value.items.size();
  for (std::size_t used = 0; front.size() + back.size() < size;) {
    const bool at_front = front.size() <= back.size();
    std::string item = item_text(value, value.items[at_front ? front.size() : size - 1 - back.size()],
                                 [&](const Value& part) { return brief(part, size == 1 ? width : width / 2); });
    used += item.size() + 2;
    if (used > width && !back.empty() && front.size() + back.size() + 1 < size) {
      front.push_back(concat("... ", grouped(size - front.size() - back.size()), " more ..."));
      break;
    }
    (at_front ? front : back).push_back(std::move(item));
  }

  front.insert(front.end(), back.rbegin(), back.rend());
  return bracketed(value, front);
}

std::string brief_position(const Value& position, std::span<const std::string> names, std::size_t width) {
  if (position.items.size() == 1) return brief(position.items[0], width);

  // The values that are longer than one number share the width.
  const auto is_long = [](const Value& item) { return weight(item) > 1; };
  const auto sharers = static_cast<std::size_t>(std::ranges::count_if(position.items, is_long));
  std::vector<std::string> values;
  values.reserve(position.items.size());
  for (std::size_t k = 0; k < position.items.size(); ++k) {
    values.push_back(concat(names[k], '=', brief(position.items[k], width / std::max<std::size_t>(sharers, 1))));
  }
  return joined(values, ", ");
}

}  // namespace whowins::game
