#include "render/text.hpp"

#include "base/text.hpp"
#include "game/value.hpp"

namespace whowins::render {

std::string printable(std::string_view text) { return whowins::printable(text); }
std::string printable_lines(std::string_view text) { return whowins::printable_lines(text); }
std::string in_quotes(std::string_view text) { return whowins::in_quotes(text); }
std::string lowercase(std::string_view text) { return whowins::lowercase(text); }
std::string_view trimmed(std::string_view text) { return whowins::trimmed(text); }
std::vector<std::string_view> split(std::string_view text, char separator) { return whowins::split(text, separator); }
std::vector<std::string> characters_of(std::string_view text) { return whowins::characters_of(text); }
std::string value_text(const Value& value, std::size_t width) { return game::brief(value, width); }
std::string counted(std::uint64_t number, std::string_view noun) { return whowins::counted(number, noun); }

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  return whowins::joined(parts, separator);
}

std::string listed(std::span<const std::string> parts, std::string_view conjunction) {
  return whowins::listed(parts, conjunction);
}

std::string did_you_mean(std::string_view word, std::span<const std::string> candidates) {
  return whowins::did_you_mean(word, candidates);
}

}  // namespace whowins::render
