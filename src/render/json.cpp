// The only file that sees nlohmann-json. Lines are put together as text, because there can be millions of them.
#include "render/json.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace whowins::cli {

std::string json_string(std::string_view text) {
  std::string quoted = nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  if (std::ranges::all_of(quoted, [](unsigned char byte) { return byte < 0x7F; })) return quoted;

  // JSON allows the controls beyond ASCII as they are, but its escapes are the same string and safe in a terminal.
  std::string safe;
  for (std::string_view rest = quoted; !rest.empty();) {
    const char32_t code = take_utf8(rest);
    if (is_control_character(code)) {
      safe += "\\u" + hexadecimal(code, 4);
    } else {
      append_utf8(safe, code);
    }
  }
  return safe;
}

std::string json_value(const Value& value) {
  if (value.kind == Value::Kind::number) return std::to_string(value.number);
  if (value.kind == Value::Kind::truth) return value.number != 0 ? "true" : "false";
  if (value.kind == Value::Kind::text) return json_string(value.text);
  std::string array = "[";
  for (const Value& item : value.items) (array += array.size() == 1 ? "" : ",") += json_value(item);
  return array + ']';
}

std::string_view json_winner(std::optional<Winner> winner) {
  if (!winner) return "null";
  return winner == Winner::alice ? R"("alice")" : winner == Winner::bob ? R"("bob")" : R"("draw")";
}

}  // namespace whowins::cli
