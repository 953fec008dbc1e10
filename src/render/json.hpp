#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <whowins/value.hpp>
#include <whowins/winner.hpp>

namespace whowins::cli {

/// `text` as a JSON string, with its quotes.
std::string json_string(std::string_view text);

/// Lists and tuples become arrays.
std::string json_value(const Value& value);

/// "alice", "bob" or "draw" as a JSON string, or null.
std::string_view json_winner(std::optional<Winner> winner);

}  // namespace whowins::cli
