#include "input/columns.hpp"

#include "base/text.hpp"
#include "input/characters.hpp"

namespace whowins::input {

std::optional<TwoColumns> TwoColumns::from_heading(std::string_view line) {
  std::uint64_t column = 1;
  const auto skip_spaces = [&] {
    std::uint64_t spaces = 0;
    for (;;) {
      const Character character = first_character(line, nullptr);
      if (character.role != CharacterRole::space) return spaces;
      spaces += line[0] == '\t' ? kSpacesInTab : 1;
      line.remove_prefix(character.bytes);
      ++column;
    }
  };
  const auto starts_with = [&](std::string_view word) { return lowercase(line.substr(0, word.size())) == word; };

  constexpr std::string_view kFirst = "stdin";
  skip_spaces();
  if (!starts_with(kFirst)) return std::nullopt;
  line.remove_prefix(kFirst.size());
  column += kFirst.size();

  const std::uint64_t spaces = skip_spaces();
  if (spaces == 0 || !starts_with("function")) return std::nullopt;
  return TwoColumns(column, spaces > 1);
}

bool TwoColumns::is_rule(std::string_view line) {
  const std::size_t first_end = line.find_first_not_of('-', line.find('-'));
  return trimmed(line).starts_with("---") && line.find("---", first_end) != std::string_view::npos &&
         line.find_first_not_of("- \t\u00A0") == std::string_view::npos;
}

bool TwoColumns::starts_remark(std::string_view text, std::uint64_t column, std::uint64_t spaces,
                               bool letters_are_data) const {
  const bool is_arrow = text.starts_with("\u2192") || (spaces > 0 && text.starts_with("->"));
  if (is_arrow || spaces >= kSpacesInTab) return true;
  return spaces > 1 && (column >= second_column_ || (!letters_are_data && is_letter(text[0])));
}

}  // namespace whowins::input
