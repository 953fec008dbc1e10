// The only file that sees nlohmann-json. Lines are put together as text, because there can be millions of them.
#include "json.hpp"

#include <nlohmann/json.hpp>

namespace whowins::cli {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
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
