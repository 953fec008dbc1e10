#include "input/scanner.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace whowins::input {
namespace {

char closer_of(char bracket) { return bracket == '(' ? ')' : bracket == '[' ? ']' : '}'; }

bool starts_with_three_digits(std::string_view value) {
  return std::ranges::find_if_not(value, is_digit) - value.begin() == 3;
}

}  // namespace

Scanner::Scanner(Cursor cursor, Vocabulary vocabulary)
    : cursor_(std::move(cursor)), vocabulary_(std::move(vocabulary)) {}

Error Scanner::error(const Place& place, std::string_view cause, std::string_view advice) const {
  return {ErrorKind::input, concat(case_ == 0 ? "" : concat("case ", case_, ": "), cause, hint(advice)),
          Location{cursor_.source().name(), place.line, place.column}};
}

Next Scanner::next(const Alphabet* alphabet) {
  for (;;) {
    if (state_.before_data && place().column == 1 && skip_heading(alphabet)) continue;
    const Character character = first_character(cursor_.ahead(kLongestCharacter), alphabet);
    switch (character.role) {
      case Role::data:
        if (!skip_label(alphabet)) return Next::value;
        break;
      case Role::open: return Next::open;
      case Role::close: return Next::close;
      case Role::end: return end_of_input();
      case Role::binary: throw binary_data();
      case Role::comment: skip_comment(); break;
      case Role::control_z: skip_control_z(); break;
      default: skip_separator(character);
    }
  }
}

bool Scanner::skip_heading(const Alphabet* alphabet) {
  const std::string_view text = cursor_.ahead(kLongestToken + 1).substr(0, kLongestToken + 1);
  std::size_t length = 0;
  for (Character c; (c = first_character(text.substr(length), nullptr)).bytes != 0 && c.role != Role::line_end;) {
    length += c.bytes;
  }
  const std::string_view line = text.substr(0, length);
  if (length > kLongestToken || !is_heading(line, vocabulary_.names, vocabulary_.reads_words, alphabet)) return false;
  if (reorders(line, vocabulary_.names)) {
    throw error(place(), concat("the heading ", in_quotes(line), " has the values in another order than the game"),
                "put them in the game's order, or label each one, as in 'N = 3'");
  }
  if (first_heading_.empty()) first_heading_ = line;
  cursor_.advance(line);
  return true;
}

bool Scanner::skip_label(const Alphabet* alphabet) {
  constexpr std::size_t kLongestLabel = 256;
  const std::string_view text = cursor_.ahead(kLongestLabel).substr(0, kLongestLabel);
  const LabelText label = find_label(text, alphabet);
  if (label.bytes == 0) return false;
  refuse_unused_label();
  const std::string lower = lowercase(label.name);
  if (lower == "output" || lower == "explanation") {
    throw error(place(), concat("found ", in_quotes(text.substr(0, label.bytes))), "paste the example's input alone");
  }
  if (lower != "input" || !state_.before_data) {
    state_.label = {std::string(label.name), place()};
    state_.before_data = false;
  }
  state_.gap.characters += label.bytes;
  cursor_.advance(text.substr(0, label.bytes));
  return true;
}

void Scanner::refuse_unused_label() const {
  if (state_.label.name.empty()) return;
  throw error(state_.label.place, concat("the label ", in_quotes(state_.label.name), " has no value"));
}

void Scanner::skip_separator(Character character) {
  Gap& gap = state_.gap;
  if (gap.characters++ == 0) {
    gap.first = character.role;
    gap.place = place();
  }
  gap.commas += character.role == Role::comma || character.role == Role::semicolon ? 1U : 0U;
  if (character.role != Role::line_end) {
    cursor_.advance(cursor_.ahead(character.bytes).substr(0, character.bytes));
    return;
  }
  cursor_.advance_line(character.bytes);
  if (depth() == 0) state_.scopes[0] = {};
}

void Scanner::skip_comment() {
  for (;;) {
    const std::string_view text = cursor_.ahead(kLongestCharacter);
    const Character character = first_character(text, nullptr);
    if (character.role == Role::line_end || character.role == Role::end) return;
    if (text[0] == '\0') throw binary_data();
    cursor_.advance(text.substr(0, character.bytes));
  }
}

void Scanner::skip_control_z() {
  const Place first = place();
  for (Character c; (c = first_character(cursor_.ahead(kLongestCharacter), nullptr)).role != Role::end;) {
    if (c.role != Role::control_z && c.role != Role::space && c.role != Role::line_end) {
      throw error(first, "expected text, found binary data (byte 0x1A before the end)");
    }
    skip_separator(c);
  }
}

Error Scanner::binary_data() {
  const std::string_view byte = cursor_.ahead(1).substr(0, 1);
  return error(place(), concat("expected text, found binary data (byte 0", printable(byte).substr(1), ')'),
               "save the file as plain text: UTF-8, or UTF-16 with a byte-order mark");
}

Next Scanner::end_of_input() {
  if (const Scope& scope = state_.scopes.back(); depth() > 0) {
    throw error(scope.opened, concat("this '", scope.bracket, "' is never closed"));
  }
  refuse_unused_label();
  return Next::end;
}

std::string_view Scanner::take_value(const Alphabet* alphabet, std::size_t longest) {
  std::string_view text;
  std::size_t length = 0;
  while (length <= longest) {
    if (length + kLongestCharacter > text.size()) text = cursor_.ahead(length + kLongestCharacter);
    const Character character = first_character(text.substr(length), alphabet);
    if (character.role == Role::binary) {
      cursor_.advance(text.substr(0, length));
      throw binary_data();
    }
    if (character.role != Role::data) break;
    length += character.bytes;
  }
  const std::string_view value = text.substr(0, length);
  judge_gap(alphabet == nullptr ? value : "");
  cursor_.advance(value);
  state_.scopes.back().has_value = true;
  state_.after_digit = alphabet == nullptr && is_digit(value.back());
  state_.value_end = place().offset;
  state_.before_data = false;
  state_.gap = {};
  state_.label.name.clear();
  return value;
}

void Scanner::judge_gap(std::string_view value) {
  Scope& scope = state_.scopes.back();
  if (!scope.has_value) return;
  const Gap& gap = state_.gap;
  const auto thousands = [&](const Place& separator) {
    return error(separator, "expected plain digits, found what looks like a thousands separator",
                 "write 1500 for one number, or separate all values in the same way");
  };
  const bool between_digits = gap.characters == 1 && state_.after_digit && !value.empty() && is_digit(value[0]);
  if (between_digits && gap.first == Role::quote) throw thousands(gap.place);
  if (between_digits && starts_with_three_digits(value)) {
    const bool comma = gap.first == Role::comma;
    const bool space = gap.first == Role::space && depth() > 0;  // outside brackets a declared length exposes `1 500`
    if ((comma || space) && value[0] == '0') throw thousands(gap.place);
    if (comma && !scope.doubtful_comma) scope.doubtful_comma = gap.place;
    if (space && !scope.doubtful_space) scope.doubtful_space = gap.place;
  }
  if (gap.commas > 1 && depth() > 0) throw error(place(), "a value is missing before this one");
  scope.has_commas |= gap.commas > 0;
  scope.has_other_separators |= gap.characters != 1 || gap.first != Role::comma;
  if (scope.doubtful_comma && scope.has_other_separators) throw thousands(*scope.doubtful_comma);
  if (scope.doubtful_space && scope.has_commas) throw thousands(*scope.doubtful_space);
}

void Scanner::take_bracket() {
  const std::string_view text = cursor_.ahead(1).substr(0, 1);
  const Scope& scope = state_.scopes.back();
  if (first_character(text, nullptr).role == Role::open) {
    if (depth() == kDeepestBrackets) throw error(place(), concat("brackets nest more than ", depth(), " deep"));
    state_.scopes.push_back({.bracket = text[0], .opened = place()});
  } else if (depth() == 0) {
    throw error(place(), concat("this '", text, "' closes no bracket"));
  } else if (text[0] != closer_of(scope.bracket)) {
    throw error(place(), concat("expected '", closer_of(scope.bracket), "' to close the '", scope.bracket, "' at ",
                                scope.opened.line, ':', scope.opened.column, ", found '", text, '\''));
  } else {
    refuse_unused_label();
    state_.scopes.pop_back();
  }
  cursor_.advance(text);
  state_.before_data = false;
  state_.gap = {};
  state_.after_digit = false;
  state_.label.name.clear();
}

bool Scanner::opens_empty_list() {
  const std::string_view inside = trimmed(cursor_.ahead(kLongestToken).substr(1, kLongestToken - 1));
  return first_character(inside, nullptr).role == Role::close;
}

std::uint64_t Scanner::count_list() {
  const State before = state_;
  const std::size_t outside = depth();
  const Alphabet hash_sign("#");  // in a list of words it may start a row of a grid
  const Alphabet* alphabet = vocabulary_.reads_words ? &hash_sign : nullptr;
  std::uint64_t count = 0;
  cursor_.hold();
  take_bracket();
  while (depth() > outside) {
    const Next found = next(alphabet);
    count += depth() == outside + 1 && found != Next::close ? 1U : 0U;
    found == Next::value ? void(take_value(alphabet, std::string_view::npos)) : take_bracket();
  }
  cursor_.rewind();
  state_ = before;
  return count;
}

}  // namespace whowins::input
