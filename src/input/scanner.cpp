#include "input/scanner.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "input/spelling.hpp"

namespace whowins::input {
namespace {

char closer_of(char bracket) {
  if (bracket == '(') return ')';
  return bracket == '[' ? ']' : '}';
}

bool starts_with_three_digits(std::string_view value) {
  return std::ranges::find_if_not(value, is_digit) - value.begin() == 3;
}

}  // namespace

Scanner::Scanner(Cursor cursor, Vocabulary vocabulary)
    : cursor_(std::move(cursor)), vocabulary_(std::move(vocabulary)) {}

Error Scanner::error(const Place& place, std::string_view cause, Advice advice) const {
  if (columns_) advice = "this sample has two columns: if it is valid, paste the STDIN column alone";
  if (looks_like_columns_) advice = "if the sample has two columns, paste the left one alone";
  return Error({.kind = ErrorKind::input,
                .cause = concat(case_number_ == 0 ? "" : concat("case ", case_number_, ": "), cause),
                .location = {cursor_.source().name(), place.line, place.column},
                .hint = std::move(advice.hint),
                .remedy = advice.remedy});
}

// In `s = "(()"` or `["#.", ".#"]`, the quotes show what is a letter before the game has said so. In a list they also
// hold `"to head"` together.
Character Scanner::character_at(std::string_view text, const Alphabet* alphabet) const {
  const Character character = first_character(text, alphabet);
  if (!state_.quote || (depth() == 0 && state_.label.name.empty())) return character;
  const bool is_letter = character.role == CharacterRole::open || character.role == CharacterRole::close ||
                         character.role == CharacterRole::comment ||
                         (character.role == CharacterRole::space && depth() > 0);
  return is_letter ? Character{CharacterRole::data, character.bytes} : character;
}

// A quoted row of a grid is one word. To skip an empty one would change the shape of the grid.
void Scanner::follow_quotes(Character character, std::string_view text) {
  const bool is_invisible = text == "\u200B" || text == "\uFEFF";
  const bool is_quote = character.role == CharacterRole::quote && !is_invisible;
  if (is_quote && state_.quote && depth() > 0 && state_.value_end.value_or(0) <= state_.quote->offset) {
    throw error(*state_.quote, "this quoted word is empty", std::string(kHintForBlanks));
  }

  if (is_quote) state_.quote = state_.quote ? std::nullopt : std::optional(place());
  if (character.role == CharacterRole::line_end) state_.quote.reset();
}

Next Scanner::next(const Alphabet* alphabet) {
  for (;;) {
    if (state_.is_before_data && place().column == 1 && skip_heading(alphabet)) continue;
    if (columns_ && skip_remark()) continue;
    const Character character = character_at(cursor_.ahead(kLongestCharacter), alphabet);
    switch (character.role) {
      case CharacterRole::data:
        if (!skip_label(alphabet)) return Next::value;
        break;
      case CharacterRole::open: return Next::open;
      case CharacterRole::close: return Next::close;
      case CharacterRole::end: return end_of_input();
      case CharacterRole::binary: throw binary_data();
      case CharacterRole::comment: skip_comment(); break;
      case CharacterRole::control_z: skip_control_z(); break;
      case CharacterRole::space:
      case CharacterRole::line_end:
      case CharacterRole::comma:
      case CharacterRole::semicolon:
      case CharacterRole::quote: skip_separator(character); break;
    }
  }
}

bool Scanner::skip_heading(const Alphabet* alphabet) {
  const std::string_view text = cursor_.ahead(kLongestToken + 1).substr(0, kLongestToken + 1);
  const std::string_view line = text.substr(0, length_of_line(text));
  if (line.size() > kLongestToken) return false;

  if (const std::optional<TwoColumns> columns = TwoColumns::from_heading(line)) {
    columns_ = columns;
    if (!columns->are_apart()) {
      throw error(place(), "cannot tell the two columns apart, as the space between them is lost");
    }
  } else {
    const bool says_nothing =
        columns_ ? TwoColumns::is_rule(line) : is_heading(line, vocabulary_.names, vocabulary_.reads_words, alphabet);
    if (!says_nothing) return false;
  }

  if (changes_order(line, vocabulary_.names)) {
    throw error(place(), concat("the heading ", in_quotes(line), " has the values in another order than the game"),
                "put them in the game's order, or label each one, as in 'N = 3'");
  }

  if (first_heading_.empty()) first_heading_ = line;
  state_.caption = {std::string(caption_in(line)), place()};
  cursor_.advance(line);
  return true;
}

bool Scanner::skip_remark() {
  const std::string_view text = cursor_.ahead(kLongestCharacter);
  const CharacterRole role = first_character(text, nullptr).role;
  if (role == CharacterRole::space || role == CharacterRole::line_end || role == CharacterRole::end) return false;
  if (!columns_->starts_remark(text, place().column, state_.gap.spaces, vocabulary_.reads_words)) return false;
  skip_comment();
  return true;
}

// The input's own column has neither labels nor brackets, so these belong to a remark that was not recognised.
void Scanner::refuse_between_columns(std::string_view found) const {
  if (columns_) throw error(place(), concat("cannot tell to which column ", in_quotes(found), " belongs"));
}

bool Scanner::skip_label(const Alphabet* alphabet) {
  // Every value is tested for a label, so the test must not look far.
  constexpr std::size_t kLongestLabel = 256;

  const std::string_view text = cursor_.ahead(kLongestLabel).substr(0, kLongestLabel);
  const LabelText label = find_label(text, alphabet);
  if (label.bytes == 0) return false;
  refuse_between_columns(text.substr(0, label.bytes));
  refuse_unused_label();

  const std::string lower = lowercase(label.name);
  if (lower == "output" || lower == "explanation") {
    throw error(place(), concat("found ", in_quotes(text.substr(0, label.bytes))), "paste the example's input alone");
  }
  // A leading `Input:` introduces the example, and labels nothing.
  if (lower != "input" || !state_.is_before_data) {
    state_.label = {std::string(label.name), place()};
    state_.is_before_data = false;
  }

  const Gap& gap = state_.gap;
  looks_like_columns_ |= state_.value_end && depth() == 0 && !gap.ends_line && gap.commas == 0 && gap.spaces > 1;
  // An open quote was that of the name, as in `"piles":`, or of the whole line.
  state_.quote.reset();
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
  if (gap.characters == 0) {
    gap.first = character;
    gap.place = place();
  }
  ++gap.characters;
  if (character.role == CharacterRole::comma || character.role == CharacterRole::semicolon) ++gap.commas;

  const std::string_view text = cursor_.ahead(character.bytes).substr(0, character.bytes);
  if (vocabulary_.reads_words) follow_quotes(character, text);
  if (character.role == CharacterRole::space) {
    gap.spaces += text[0] == '\t' ? TwoColumns::kSpacesInTab : 1;
  } else {
    gap.spaces = 0;
  }

  if (character.role != CharacterRole::line_end) {
    cursor_.advance(text);
    return;
  }
  gap.ends_line = true;
  cursor_.advance_line(character.bytes);
  if (depth() == 0) state_.scopes[0] = {};
}

void Scanner::skip_comment() {
  constexpr std::size_t kLongestError = sizeof "#DIV/0!";
  if (const std::string_view cell = spreadsheet_error_in(cursor_.ahead(kLongestError)); !cell.empty()) {
    throw error(place(), concat("expected a value, found the spreadsheet error ", in_quotes(cell)));
  }

  for (;;) {
    const std::string_view text = cursor_.ahead(kLongestCharacter);
    const Character character = first_character(text, nullptr);
    if (character.role == CharacterRole::line_end || character.role == CharacterRole::end) return;
    if (text[0] == '\0') throw binary_data();
    cursor_.advance(text.substr(0, character.bytes));
  }
}

// Windows may end a text with Ctrl-Z. Anywhere else it shows a file that is not text.
void Scanner::skip_control_z() {
  const Place first = place();
  for (;;) {
    const Character character = first_character(cursor_.ahead(kLongestCharacter), nullptr);
    const CharacterRole role = character.role;
    if (role == CharacterRole::end) return;
    if (role != CharacterRole::control_z && role != CharacterRole::space && role != CharacterRole::line_end) {
      throw error(first, "expected text, found binary data (byte 0x1A before the end)");
    }
    skip_separator(character);
  }
}

Error Scanner::binary_data() {
  const auto byte = static_cast<unsigned char>(cursor_.ahead(1)[0]);
  return error(place(), concat("expected text, found binary data (byte 0x", hexadecimal(byte, 2), ')'),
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
  Character character;
  while (length <= longest) {
    if (length + kLongestCharacter > text.size()) text = cursor_.ahead(length + kLongestCharacter);
    character = character_at(text.substr(length), alphabet);
    if (character.role == CharacterRole::binary) {
      cursor_.advance(text.substr(0, length));
      throw binary_data();
    }
    if (character.role != CharacterRole::data) break;
    length += character.bytes;

    // Most values are numbers, and a digit is data wherever it stands.
    while (length <= longest && length < text.size() && is_digit(text[length])) ++length;
  }

  check_gap(alphabet == nullptr ? text.substr(0, length) : "");
  if (alphabet == nullptr && (character.groups_digits || character.role == CharacterRole::comma)) {
    check_digit_groups(length, character);
  }

  const std::string_view value = cursor_.ahead(length).substr(0, length);
  cursor_.advance(value);
  state_.scopes.back().has_value = true;
  state_.is_after_digit = alphabet == nullptr && is_digit(value.back());
  state_.value_end = place().offset;
  ++values_scanned_;
  note_item_taken();
  return value;
}

// A value or a bracket ends the gap before it, and uses up its label.
void Scanner::note_item_taken() {
  state_.is_before_data = false;
  state_.gap = {};
  state_.label.name.clear();
  state_.caption.name.clear();
}

// A run of numbers that are joined by one character is judged as a whole, at its first. `1 500` with a no-break space
// is one number, while `1 500 2` can only be three. With commas it is often two, so there the caller decides.
void Scanner::check_digit_groups(std::size_t length, Character after) {
  // This holds more groups than an `Int` can have, even with separators of three bytes.
  constexpr std::size_t kLongestRest = 64;

  const std::string_view text = cursor_.ahead(length + kLongestRest).substr(0, length + kLongestRest);
  const std::size_t next = length + after.bytes;
  if (next == text.size() || !is_digit(text[next])) return;

  const std::string_view joiner = text.substr(length, after.bytes);
  const bool is_first = place().offset != state_.joined_offset || joiner != state_.joiner;
  state_.joined_offset = place().offset + next;
  if (!is_first) return;
  state_.joiner = joiner;

  const std::size_t grouped = grouped_number_length(text, joiner);
  state_.grouped_end = place().offset + grouped;
  if (grouped == 0 || !after.groups_digits) return;
  cursor_.advance(text.substr(0, length));
  throw thousands_separator(place());
}

void Scanner::refuse_rest_of_number() const {
  if (place().offset < state_.grouped_end) throw thousands_separator(state_.gap.place);
}

Error Scanner::thousands_separator(const Place& place) const {
  return error(place, "expected plain digits, found what looks like a thousands separator",
               "write 1500 for one number, or separate all values by plain spaces");
}

// Refuses a gap that may be a thousands separator, or that lacks a value. `value` is the number after it, or "".
void Scanner::check_gap(std::string_view value) {
  Scope& scope = state_.scopes.back();
  if (!scope.has_value) return;

  const Gap& gap = state_.gap;
  const bool between_digits = gap.characters == 1 && state_.is_after_digit && !value.empty() && is_digit(value[0]);
  if (between_digits && gap.first.role == CharacterRole::quote) throw thousands_separator(gap.place);
  if (between_digits && starts_with_three_digits(value)) {
    const bool comma = gap.first.role == CharacterRole::comma;
    // Outside brackets, plain spaces are what a judge puts between values.
    const bool space = gap.first.role == CharacterRole::space && depth() > 0;
    if ((comma || space || gap.first.groups_digits) && value[0] == '0') throw thousands_separator(gap.place);
    if (comma && !scope.doubtful_comma) scope.doubtful_comma = gap.place;
    if (space && !scope.doubtful_space) scope.doubtful_space = gap.place;
  }

  if (gap.commas > 1 && depth() > 0) throw error(place(), "a value is missing before this one");

  // A doubtful separator is refused once its scope shows that values are separated in another way.
  scope.has_commas |= gap.commas > 0;
  scope.has_other_separators |= gap.characters != 1 || gap.first.role != CharacterRole::comma;
  if (scope.doubtful_comma && scope.has_other_separators) throw thousands_separator(*scope.doubtful_comma);
  if (scope.doubtful_space && scope.has_commas) throw thousands_separator(*scope.doubtful_space);
}

// The first gap of each kind changes what `check_gap` knows of a scope, and later ones change nothing. So the scanner
// reads the first itself, and a kernel can neither hide an error nor need to report what it has met.
std::optional<Separators> Scanner::clean_separators(std::string_view ahead) const {
  if (!is_before_clean_text()) return std::nullopt;
  const Scope& scope = state_.scopes.back();
  const Separators known{.in_brackets = depth() > 0,
                         .commas = scope.has_commas,
                         .spaces = scope.has_other_separators,
                         .groups = scope.doubtful_comma || scope.doubtful_space};
  if (known.in_brackets) return known.commas || known.spaces ? std::optional(known) : std::nullopt;

  // A plain run ends before white space, and that gap tells the scanner all that the run would have.
  const std::string_view block = ahead.substr(0, kBlockBytes);
  if (block.find(',') == std::string_view::npos) return known.groups ? std::nullopt : std::optional(Separators());

  // Spaces do no harm without groups, and the scanner need not learn of those in later lines.
  const std::size_t gap_end = block.find_first_not_of(" \t,");
  const bool line_is_over = gap_end != std::string_view::npos && is_line_end(block[gap_end]);
  return Separators{.commas = true, .spaces = known.spaces || (line_is_over && !known.groups), .groups = known.groups};
}

void Scanner::take_bracket() {
  const std::string_view text = cursor_.ahead(1).substr(0, 1);
  const Scope& scope = state_.scopes.back();
  refuse_between_columns(text);

  if (first_character(text, nullptr).role == CharacterRole::open) {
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
  note_item_taken();
  state_.is_after_digit = false;
  state_.quote.reset();
}

bool Scanner::opens_empty_list() {
  std::string_view text = cursor_.ahead(kLongestToken).substr(0, kLongestToken);
  for (;;) {
    const Character character = first_character(text, nullptr);
    const CharacterRole role = character.role;
    if (role != CharacterRole::open && role != CharacterRole::space && role != CharacterRole::line_end)
      return role == CharacterRole::close;
    text.remove_prefix(character.bytes);
  }
}

}  // namespace whowins::input
