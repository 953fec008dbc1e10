// What the renderers share for JSON. No other header includes this, since nlohmann-json takes seconds to compile.
#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include <whowins/error.hpp>
#include <whowins/value.hpp>
#include <whowins/winner.hpp>

namespace whowins {
struct CheckReport;
struct Counterexample;
struct Coverage;
struct SkippedInputs;
}  // namespace whowins

namespace whowins::render {

/// An object keeps its keys in the order in which they were added.
using Json = nlohmann::ordered_json;

/// Writes JSON on one line, without a line end. Broken UTF-8 is replaced, and the result is safe in a terminal.
std::string json_text(const Json& json);

/// Does the same, with a line end.
std::string json_line(const Json& json);

/// Lists and tuples become arrays.
Json json_of(const Value& value);

/// Gives "alice", "bob" or "draw".
Json json_of(Winner winner);

/// Gives null for an empty place.
Json json_of(const Location& location);

/// Gives an object with a key for each member.
Json json_of(const Diagnostic& diagnostic);

/// These give the results that `check`, `gen` and `discover` share, as docs/checking.md describes them.
Json json_of(const SkippedInputs& skipped);
Json json_of(const Coverage& coverage);
Json json_of(const Counterexample& found);
Json json_of(const CheckReport& report);

/// An empty optional becomes null.
template <class Item>
Json json_of(const std::optional<Item>& item) {
  if (!item) return nullptr;
  if constexpr (std::is_arithmetic_v<Item> || std::is_same_v<Item, std::string>) {
    return *item;
  } else {
    return json_of(*item);
  }
}

}  // namespace whowins::render
