#include "render/json.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace whowins::render {
namespace {

std::string_view error_kind_name(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::usage: return "usage";
    case ErrorKind::input: return "input";
    case ErrorKind::rules: return "rules";
    case ErrorKind::io: return "io";
    case ErrorKind::limit: return "limit";
    case ErrorKind::cancelled: return "cancelled";
  }
  return "";
}

Json remedy_json(Remedy remedy) {
  switch (remedy) {
    case Remedy::none: break;
    case Remedy::counted_cases: return "counted_cases";
    case Remedy::single_case: return "single_case";
    case Remedy::use_claim: return "use_claim";
    case Remedy::more_time: return "more_time";
    case Remedy::check_game: return "check_game";
    case Remedy::list_games: return "list_games";
    case Remedy::use_search: return "use_search";
  }
  return nullptr;
}

}  // namespace

std::string json_text(const Json& json) {
  constexpr int kOnOneLine = -1;
  constexpr unsigned char kDelete = 0x7F;
  std::string text = json.dump(kOnOneLine, ' ', false, Json::error_handler_t::replace);
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < kDelete; })) return text;

  // JSON allows the control characters from here up as they are. Their escapes mean the same, and are safe to show.
  std::string safe;
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t code = take_utf8(rest);
    if (is_control_character(code)) {
      safe += "\\u" + hexadecimal(code, 4);
    } else {
      append_utf8(safe, code);
    }
  }
  return safe;
}

std::string json_line(const Json& json) { return json_text(json) + '\n'; }

Json json_of(const Value& value) {
  switch (value.kind) {
    case Value::Kind::number: return value.number;
    case Value::Kind::truth: return value.number != 0;
    case Value::Kind::text: return value.text;
    case Value::Kind::none: return nullptr;
    // JSON has no infinity, and its keys are only strings, so a dict is an array of pairs.
    case Value::Kind::infinity: return value.number > 0 ? "inf" : "-inf";
    case Value::Kind::set:
    case Value::Kind::dict:
    case Value::Kind::list:
    case Value::Kind::tuple: break;
  }

  Json::array_t items;
  items.reserve(value.items.size());
  for (const Value& item : value.items) items.push_back(json_of(item));
  return items;
}

Json json_of(Winner winner) { return lowercase(to_string(winner)); }

Json json_of(const Location& location) {
  if (location.file.empty() && location.line == 0) return nullptr;
  return {{"file", location.file}, {"line", location.line}, {"column", location.column}};
}

Json json_of(const Diagnostic& diagnostic) {
  Json::array_t others;
  for (const Diagnostic& other : diagnostic.others) others.push_back(json_of(other));
  return {{"kind", error_kind_name(diagnostic.kind)},
          {"cause", diagnostic.cause},
          {"location", json_of(diagnostic.location)},
          {"end", json_of(diagnostic.end)},
          {"excerpt", diagnostic.excerpt},
          {"notes", diagnostic.notes},
          {"hint", diagnostic.hint},
          {"remedy", remedy_json(diagnostic.remedy)},
          {"others", others}};
}

}  // namespace whowins::render
