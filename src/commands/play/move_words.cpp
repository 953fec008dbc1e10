#include "commands/play/move_words.hpp"

#include <algorithm>

#include <whowins/input.hpp>

#include "base/text.hpp"

namespace whowins::commands {
namespace {

constexpr std::string_view kGaps = " \t,;:=()[]{}";

bool is_constant_of_python(std::string_view word) {
  return word == "True" || word == "False" || word == "None" || word == "inf" || word == "-inf";
}

}  // namespace

MoveWords::MoveWords(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const char first = rest.front();
    const std::size_t closing = first == '\'' || first == '"' ? rest.find(first, 1) : std::string_view::npos;
    if (kGaps.find(first) != std::string_view::npos) {
      if (first == '=' && !words_.empty()) words_.back().precedes_sign = true;
      rest.remove_prefix(1);
    } else if (closing != std::string_view::npos) {
      words_.push_back({.text = std::string(rest.substr(1, closing - 1)), .is_quoted = true});
      rest.remove_prefix(closing + 1);
    } else {
      const std::string_view word = rest.substr(0, rest.find_first_of(kGaps));
      words_.push_back({std::string(word), parse_whole_number(word)});
      rest.remove_prefix(word.size());
    }
  }

  // An option may itself be a bracket.
  if (words_.empty() && !trimmed(text).empty()) words_.push_back({std::string(trimmed(text))});
}

bool MoveWords::is_same_value(const Word& typed, const Word& wanted, LetterCase letter_case) {
  if (wanted.number) return typed.number == wanted.number;
  if (letter_case == LetterCase::matters) return typed.text == wanted.text;

  const std::string word = lowercase(typed.text);
  if (!wanted.is_quoted && word == (wanted.text == "True" ? "yes" : "no")) return is_constant_of_python(wanted.text);
  return word == lowercase(wanted.text);
}

// Without an equals sign, a shortened name could as well be a value.
bool MoveWords::names(const Word& typed, std::string_view name) {
  if (typed.is_quoted || typed.number) return false;
  const std::string word = lowercase(typed.text);
  return typed.precedes_sign ? lowercase(name).starts_with(word) : lowercase(name) == word;
}

// In a label every string is quoted, so any other word is a name, as are "part" and "remove".
std::vector<MoveWords::Slot> MoveWords::slots() const {
  std::vector<Slot> slots;
  std::string_view name;
  for (const Word& word : words_) {
    if (word.number || word.is_quoted || is_constant_of_python(word.text)) {
      slots.push_back({name, &word});
    } else {
      name = word.text;
    }
  }
  return slots;
}

std::optional<std::vector<const MoveWords::Word*>> MoveWords::fill(const std::vector<Slot>& slots) const {
  std::vector<const Word*> filled(slots.size());
  const auto first_open = [&](const auto& suits) {
    std::size_t k = 0;
    while (k < slots.size() && (filled[k] != nullptr || !suits(slots[k].name))) ++k;
    return k;
  };

  // A value goes to the slot that was just named, or else after the value before it, or else to the first open slot.
  std::size_t next = 0;
  for (const Word& word : words_) {
    // A name in full comes before a longer one that it would shorten.
    std::size_t named = first_open([&](std::string_view name) { return !word.is_quoted && name == word.text; });
    if (named == slots.size()) named = first_open([&](std::string_view name) { return names(word, name); });
    if (named < slots.size() && &word != &words_.back()) {
      next = named;
      continue;
    }

    if (next == slots.size() || filled[next] != nullptr) next = first_open([](std::string_view) { return true; });
    if (next == slots.size() || word.precedes_sign) return std::nullopt;
    filled[next++] = &word;
  }

  if (std::ranges::find(filled, nullptr) != filled.end()) return std::nullopt;
  return filled;
}

bool MoveWords::spell(const MoveWords& label, LetterCase letter_case) const {
  const std::vector<Slot> wanted = label.slots();
  const std::optional<std::vector<const Word*>> given = fill(wanted);
  const auto is_right = [&](const Word* word, const Slot& slot) {
    return is_same_value(*word, *slot.value, letter_case);
  };
  return given && !wanted.empty() && std::ranges::equal(*given, wanted, is_right);
}

std::vector<Int> MoveWords::numbers() const {
  std::vector<Int> numbers;
  for (const Word& word : words_) {
    if (word.number) numbers.push_back(*word.number);
  }
  return numbers;
}

std::vector<Int> MoveWords::numbers_in_order_of(const MoveWords& label) const {
  const std::optional<std::vector<const Word*>> given = fill(label.slots());
  if (!given) return numbers();

  std::vector<Int> numbers;
  for (const Word* word : *given) {
    if (word->number) numbers.push_back(*word->number);
  }
  return numbers;
}

std::optional<Int> MoveWords::sole_number() const {
  const std::vector<Slot> all = slots();
  return all.size() == 1 ? all.front().value->number : std::nullopt;
}

}  // namespace whowins::commands
