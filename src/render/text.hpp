// The helpers with which the library words its messages, as far as a front end needs them to word its own alike.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <whowins/value.hpp>

namespace whowins::render {

/// Makes a user's text safe for a terminal: control characters and broken UTF-8 become `\xNN` or `\uNNNN`.
std::string printable(std::string_view text);

/// Does the same for a text that may take several lines, so its line ends and tabs stay.
std::string printable_lines(std::string_view text);

/// Makes a text printable, puts it in quotes, and cuts it short if it is long.
std::string in_quotes(std::string_view text);

std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string> characters_of(std::string_view text);
std::string joined(std::span<const std::string> parts, std::string_view separator);

/// Writes a value as Python does, in about `width` characters.
std::string value_text(const Value& value, std::size_t width);

/// Returns "a, b or c".
std::string listed(std::span<const std::string> parts, std::string_view conjunction);

/// Returns "1 value" or "2,000 values".
std::string counted(std::uint64_t number, std::string_view noun);

/// Returns a hint with the candidate that `word` is most likely a misspelling of, or "" if none is close.
std::string did_you_mean(std::string_view word, std::span<const std::string> candidates);

}  // namespace whowins::render
