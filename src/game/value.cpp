#include "game/value.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace whowins::game {
namespace {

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
    } else if (is_control_character(code)) {
      shown += lowercase(code < 0x100 ? "\\x" + hexadecimal(code, 2) : "\\u" + hexadecimal(code, 4));
    } else {
      append_utf8(shown, code);
    }
  }
  return shown + quote;
}

std::string bracketed(const Value& sequence, std::span<const std::string> items) {
  if (sequence.kind == Value::Kind::list) return concat('[', joined(items, ", "), ']');
  return concat('(', joined(items, ", "), sequence.items.size() == 1 ? ",)" : ")");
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
  if (!is_sequence(value)) return 1;
  std::size_t total = 0;
  for (const Value& item : value.items) total += weight(item);
  return total;
}

std::string repr(const Value& value) {
  switch (value.kind) {
    case Value::Kind::number: return std::to_string(value.number);
    case Value::Kind::truth: return value.number != 0 ? "True" : "False";
    case Value::Kind::text: return string_repr(value.text);
    case Value::Kind::list:
    case Value::Kind::tuple: break;
  }

  std::vector<std::string> items;
  items.reserve(value.items.size());
  for (const Value& item : value.items) items.push_back(repr(item));
  return bracketed(value, items);
}

std::string brief(const Value& value, std::size_t width) {
  if (value.kind == Value::Kind::text) return brief_text(value.text, width);
  if (!is_sequence(value)) return repr(value);

  // Items are taken from both ends in turn until the width is used up.
  std::vector<std::string> front;
  std::vector<std::string> back;
  const std::size_t size = value.items.size();
  for (std::size_t used = 0; front.size() + back.size() < size;) {
    const bool at_front = front.size() <= back.size();
    std::string item =
        brief(value.items[at_front ? front.size() : size - 1 - back.size()], size == 1 ? width : width / 2);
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
