#include "input/prose.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "base/text.hpp"

namespace whowins::input {
namespace {

// Any character beyond ASCII may be a letter of another language.
bool is_prose_letter(char c) { return is_letter(c) || static_cast<unsigned char>(c) >= 0x80; }

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, lowercase(word)) != choices.end();
}

// Returns the count of names if the word is none of them.
std::size_t place_among(std::string_view word, Names names) {
  const auto same = [lower = lowercase(word)](const std::string& name) { return lowercase(name) == lower; };
  return static_cast<std::size_t>(std::ranges::find_if(names, same) - names.begin());
}

std::size_t length_of_name(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_name_character) - text.begin());
}

// Two spellings of one name, such as `maxTake` and `max_take`, have the same normal form.
std::string normal_form(std::string_view name) {
  std::string letters = lowercase(name);
  std::erase(letters, '_');
  return letters;
}

bool names_a_value(std::string_view word, Names names) {
  return place_among(word, names) < names.size() || names_a_length(word) || names_a_count_of_cases(word);
}

// Lists the runs of data in a line, without the punctuation between them.
std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  while (!line.empty()) {
    const std::size_t length = length_of_data(line, nullptr);
    if (length > 0) words.push_back(line.substr(0, length));
    line.remove_prefix(length > 0 ? length : first_character(line, nullptr).bytes);
  }
  return words;
}

// In `Case #1:` the sign is part of the title.
std::string_view without_comment(std::string_view line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '#' && (at + 1 == line.size() || !is_digit(line[at + 1]))) return line.substr(0, at);
  }
  return line;
}

// `Example 2` is a numbered title. `N 2`, `size 2` and `stacks 2` are not, since to skip them would lose a value.
bool is_numbered_title(std::span<const std::string_view> words, Names names) {
  if (words.size() < 2) return false;
  std::string_view number = words.back();
  if (number.ends_with('.')) number.remove_suffix(1);
  const auto title = words.first(words.size() - 1);
  const auto is_plain_word = [](std::string_view word) { return std::ranges::all_of(word, is_prose_letter); };
  if (number.empty() || !std::ranges::all_of(number, is_digit) || !std::ranges::all_of(title, is_plain_word))
    return false;

  // A word this short is a variable, such as `N` or `tc`.
  constexpr std::size_t kLongestVariable = 2;
  const bool is_plural = lowercase(title.back()).ends_with('s');
  return title[0].size() > kLongestVariable && !is_plural && !names_a_value(title.back(), names);
}

}  // namespace

bool is_heading(std::string_view line, Names names, bool game_reads_words, const Alphabet* alphabet) {
  // Excel may start a file with a note of its separator, such as `sep=;`.
  constexpr std::string_view kSeparatorNote = "sep=";
  if (line.size() == kSeparatorNote.size() + 1 && line.starts_with(kSeparatorNote)) return true;

  line = trimmed(without_comment(line));
  const std::vector<std::string_view> words = words_of(line);
  const auto is_binary = [](char c) { return first_character({&c, 1}, nullptr).role == CharacterRole::binary; };
  if (words.empty() || line.find_first_of("()[]{}=") != std::string_view::npos ||
      std::ranges::any_of(line, is_binary)) {
    return false;
  }
  if (alphabet != nullptr && std::ranges::all_of(words[0], [&](char c) { return alphabet->has(c); })) return false;

  if (line.ends_with(':') && std::ranges::any_of(line, is_prose_letter)) {
    const bool is_label = place_among(trimmed(line.substr(0, line.size() - 1)), names) < names.size();
    return !is_label;
  }
  if (std::ranges::any_of(line, is_digit)) {
    // In `NaN,3` the number is a cell of its own.
    const std::string_view before_last = line.substr(0, static_cast<std::size_t>(words.back().data() - line.data()));
    const std::size_t gap = before_last.find_last_not_of(" \"");
    const bool is_a_cell = gap != std::string_view::npos && (line[gap] == ',' || line[gap] == ';');
    return !is_a_cell && is_numbered_title(words, names);
  }

  // In a game that reads words, only several of them, where a number is due, cannot be data.
  if (line.find(':') != std::string_view::npos && game_reads_words) return false;
  return !game_reads_words || (alphabet == nullptr && words.size() > 1);
}

std::string_view spreadsheet_error_in(std::string_view text) {
  for (const std::string_view error : {"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
    if (text.starts_with(error)) return error;
  }
  return {};
}

bool changes_order(std::string_view heading, Names names) {
  std::vector<std::size_t> places;
  for (const std::string_view word : words_of(heading)) places.push_back(place_among(word, names));
  const auto known = [&](std::size_t place) { return place < names.size(); };
  if (places.size() < 2 || !known(places[0]) || !known(places[1])) return false;
  std::erase_if(places, std::not_fn(known));
  return !std::ranges::is_sorted(places);
}

std::string_view caption_in(std::string_view heading) {
  heading = trimmed(heading);
  const LabelText label = find_label(heading, nullptr);
  const std::string_view title = label.name.substr(0, label.name.find_first_of("_0123456789"));
  const bool is_title = is_one_of(title, {"input", "in", "stdin", "sample", "example", "test", "testcase", "case"});
  // A title in another language starts with a capital too, while the name of a list is in lower case or a plural.
  const bool may_name_a_list = lowercase(title) == title || title.ends_with('s');
  return label.bytes == heading.size() && may_name_a_list && !is_title ? label.name : "";
}

LabelText find_label(std::string_view text, const Alphabet* alphabet) {
  if (text.empty() || is_digit(text[0]) || !is_name_character(text[0])) return {};
  const std::string_view name = text.substr(0, length_of_name(text));
  std::string_view rest = text.substr(name.size());

  // The name may go on as in `arr[]` or `a[i][j]`, and may end in the quote of `"piles"`.
  while (rest.starts_with('[')) {
    rest.remove_prefix(1 + length_of_name(rest.substr(1)));
    if (!rest.starts_with(']')) return {};
    rest.remove_prefix(1);
  }
  if (rest.starts_with('"') || rest.starts_with('\'')) rest.remove_prefix(1);
  rest.remove_prefix(length_of_space(rest));

  if (!rest.starts_with('=') && !rest.starts_with(':')) return {};
  if (alphabet != nullptr && alphabet->has(rest[0])) return {};
  return {name, text.size() - rest.size() + 1};
}

std::string_view name_for(std::string_view label, Names names) {
  if (label.empty()) return {};
  if (const auto same = std::ranges::find(names, label); same != names.end()) return *same;

  const auto find = [&](std::string_view letters) {
    const auto alike = std::ranges::find(names, letters, normal_form);
    return alike == names.end() ? std::string_view() : *alike;
  };
  const std::string letters = normal_form(label);
  if (const std::string_view name = find(letters); !name.empty()) return name;
  const bool is_player = letters == "alice" || letters == "bob";
  return is_player && !find("a").empty() && !find("b").empty() ? find(letters.substr(0, 1)) : "";
}

bool names_a_length(std::string_view label) { return is_one_of(label, {"n", "len", "length", "size"}); }

bool names_a_count_of_cases(std::string_view label) {
  return is_one_of(label, {"t", "tc", "tests", "cases", "testcases", "test_cases"});
}

}  // namespace whowins::input
