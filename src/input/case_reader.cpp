#include "input/case_reader.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace whowins::input {
namespace {

Nesting::Value role_of_number(const Field& field, bool has_label) {
  if (field.is_size && !has_label) return Nesting::Value::bare_size;
  return field.is_counted ? Nesting::Value::number : Nesting::Value::cell;
}

Nesting::Value role_of_word(const Field& field, bool looks_like_a_number) {
  if (!field.is_counted) return Nesting::Value::cell;
  return looks_like_a_number ? Nesting::Value::number : Nesting::Value::word;
}

}  // namespace

bool CaseReader::next_case() {
  if (!is_plain_) finish_case();
  if (!cases_.next()) {
    expect_end();
    return false;
  }
  nesting_.begin_case();
  return true;
}

bool CaseReader::ends_here(const Alphabet* alphabet) {
  if (alphabet == nullptr && !plain_values().empty()) return false;
  if (pass_closing_brackets(alphabet) == Next::end) {
    expect_end();
    return true;
  }
  // No count would show that `1,500` is one case and not two.
  if (reader_.depth() == 0) reader_.scanner().refuse_rest_of_number();
  return false;
}

void CaseReader::expect_end() {
  if (!is_plain_) finish_case();

  // After the rows of a grid, one more that starts with `#` is no comment.
  if (last_word_ordinal_ > 0 && last_word_ordinal_ == reader_.values_taken() &&
      pass_closing_brackets(&last_word_alphabet_) == Next::value) {
    const std::string_view word = reader_.token("", &last_word_alphabet_);
    throw reader_.error_behind(concat("expected the end of the input, found ", in_quotes(word)),
                               reader_.advise_on_count(Miscount::too_many));
  }

  pass_closing_brackets(nullptr);
  reader_.expect_end();
  nesting_.end_input();
  nesting_.check_closed(reader_.scanner());
}

void CaseReader::begin_repetition() {
  nesting_.begin_repetition();
  awaits_list_ = false;
  has_ended_empty_ = false;
  if (nesting_.depth() == Nesting::kDepthOfOuterLoop) item_label_.clear();
}

void CaseReader::end_repetition() {
  const bool had_values = nesting_.end_repetition();
  // A loop whose passes all read empty lists is not one more of them.
  if (had_values || has_ended_empty_) return;
  has_ended_empty_ = true;
  ++empty_lists_;
}

// Takes what is left of the values before: their closing brackets, and any `[]` that stands for a list without values.
Next CaseReader::pass_closing_brackets(const Alphabet* alphabet) {
  Scanner& scanner = reader_.scanner();
  for (;;) {
    const Next found = scanner.next(alphabet);
    if (found == Next::close) {
      scanner.take_bracket();
      nesting_.close_bracket();
    } else if (found == Next::open && empty_lists_ > 0 && scanner.opens_empty_list()) {
      --empty_lists_;
      while (scanner.next(alphabet) == Next::open) open_bracket();
    } else {
      return found;
    }
  }
}

void CaseReader::open_bracket() {
  Scanner& scanner = reader_.scanner();
  if (!reader_.label().empty()) nesting_.note_label();
  const Place place = scanner.place();
  scanner.take_bracket();
  nesting_.open_bracket(place);
}

void CaseReader::pass_labelled_number() {
  nesting_.note_label();
  labelled_.pass();
  run_.end();
  is_plain_ = false;
}

// Lists and words come in the game's order, so the name of another one shows that the input does not.
void CaseReader::check_label(const Field& field, Next found) {
  const std::string& label = reader_.label();
  if (label.empty()) return;

  const Vocabulary& vocabulary = reader_.vocabulary();
  const std::string_view name = name_for(label, vocabulary.names);
  const std::string wanted = field.name.empty() ? "another value" : concat("the value for '", field.name, '\'');
  const std::string cause = concat("expected ", wanted, ", found the label ", in_quotes(label));
  if (name.empty() && field.is_size && names_a_count_of_cases(label)) {
    throw reader_.error_ahead(cause, Advice::counted_cases());
  }
  if (name.empty() || name == field.name) return;

  // People also name a length after its list, as in `piles = 3`, and a list after a number, as in `A = 2, a = [4, 6]`.
  const bool has_one_list = vocabulary.names.size() == vocabulary.numbers.size() + 1;
  if (field.is_size && found == Next::value && has_one_list) return;
  if (!labelled_.name_of_number(label).empty() && nesting_.is_in_loop()) return;
  throw reader_.error_ahead(cause, concat("the order is ", joined(vocabulary.names, ", ")));
}

// Makes the checks that need to know what the next value is for.
void CaseReader::check_before_value(const Field& field, bool has_opened, bool is_word) {
  Scanner& scanner = reader_.scanner();
  nesting_.check_closed(scanner);
  empty_lists_ = 0;
  if (!reader_.label().empty()) nesting_.note_label();

  const Label& label = reader_.label().empty() ? scanner.caption() : scanner.label();
  if (!label.name.empty() || has_opened) run_.end();
  if (!label.name.empty()) {
    const bool is_own = !field.name.empty() && name_for(label.name, reader_.vocabulary().names) == field.name;
    if (!is_own && !(field.is_size && names_a_length(label.name))) {
      run_.start(label);
      is_plain_ = false;
    }
  }
  run_.add(scanner, field, is_word, nesting_.depth());
}

// Goes to the first value of a list or to a word, and returns the place of the bracket right before it, if any.
std::optional<Place> CaseReader::go_to_first_value(const Field& field, const Alphabet* alphabet) {
  std::optional<Place> opened;
  for (;;) {
    const Next found = opened ? reader_.scanner().next(alphabet) : pass_closing_brackets(alphabet);
    const std::string_view number = found == Next::value ? labelled_.name_of_number(reader_.label()) : "";
    if (!number.empty() && number != field.name && labelled_.expects(number)) {
      pass_labelled_number();
      opened.reset();
      continue;
    }

    check_label(field, found);
    if (found != Next::open) break;
    opened = reader_.scanner().place();
    open_bracket();
  }

  check_before_value(field, opened.has_value(), alphabet != nullptr);
  return opened;
}

// Where a list or a word stands in the place of a number, the number may follow it with its label. Returns
// true if it does, and it is then among the labelled numbers.
bool CaseReader::fetch_labelled_number(const Field& field, Next found) {
  const std::string_view name = name_for(reader_.label(), reader_.vocabulary().names);
  const bool is_something_else = name.empty() ? found == Next::open && !reader_.label().empty() : name != field.name;
  const bool is_the_awaited_list = awaits_list_ && (found == Next::open || !reader_.label().empty());
  if (!is_the_awaited_list && !is_something_else) return false;
  if (nesting_.is_in_loop() || labelled_.name_of_number(field.name).empty()) return false;

  is_plain_ = false;
  labelled_.fetch(field.name);
  return labelled_.has(field.name);
}

// A bracket that gave a size holds that list, and a list with a label or inside another holds no sizes.
void CaseReader::refuse_list(const Field& field, const Wanted& wanted) {
  const bool is_row = field.is_size && (!reader_.label().empty() || reader_.depth() > 0) &&
                      Lookahead(reader_.scanner()).contents() == Lookahead::Contents::values;
  if (!awaits_list_ && !is_row) return;

  const std::string label = field.name.empty() ? "" : concat(", or label it '", field.name, " ='");
  throw reader_.error_ahead(concat("expected ", wanted.what, ", found a list"), "write it before the list" + label);
}

// `u = [1, 2], v = [3, 1]` has the shape of two pairs, but is two columns. Labels such as `p1` and `p2` are of pairs.
void CaseReader::refuse_columns(const Field& field) {
  const std::string& label = reader_.label();
  const bool labels_an_item = !label.empty() && reader_.depth() == 0 &&
                              nesting_.depth() == Nesting::kDepthOfOuterLoop && nesting_.starts_an_item();
  if (!labels_an_item || !field.is_counted) return;

  const auto stem = [](std::string_view name) { return name.substr(0, name.find_first_of("0123456789")); };
  const std::string before = std::exchange(item_label_, label);
  if (before.empty() || stem(before) == stem(label)) return;
  throw reader_.error_ahead(
      concat("expected more of the list ", in_quotes(before), ", found the list ", in_quotes(label)),
      "the game reads one list of rows, as in [[1, 2], [2, 3]], and not a list for each column");
}

Int CaseReader::read_pasted_number(const Field& field, const Wanted& wanted) {
  bool has_opened = false;
  while (!labelled_.has(field.name)) {
    const Next found = has_opened ? reader_.scanner().next() : pass_closing_brackets(nullptr);
    if (found == Next::value && !labelled_.name_of_number(reader_.label()).empty()) {
      pass_labelled_number();
      has_opened = false;
      continue;
    }
    if (fetch_labelled_number(field, found)) break;

    check_label(field, found);
    if (found != Next::open) {
      check_before_value(field, has_opened, false);
      nesting_.add(role_of_number(field, !reader_.label().empty()));
      return reader_.number(wanted);
    }

    refuse_list(field, wanted);
    refuse_columns(field);
    open_bracket();
    has_opened = true;
  }
  return labelled_.use(field.name, wanted);
}

ListReader CaseReader::open_list(const Field& field, std::optional<std::uint64_t> length, const Wanted& element) {
  const std::optional<Place> opened = go_to_first_value(field, nullptr);
  return {reader_, length, element, opened, field.is_counted ? ListReader::Labels::first : ListReader::Labels::each};
}

void CaseReader::close_list(const Field& field, std::uint64_t count, bool had_length) {
  nesting_.add_list(field.is_size ? Nesting::Value::bare_size : Nesting::Value::number, count);
  if (had_length) {
    end_repetition();
    return;
  }
  // The list has been opened even if it is empty, so no `[]` is owed.
  nesting_.end_repetition();
  accept_left_out_size(static_cast<Int>(count));
}

std::string CaseReader::word(const Field& field, std::string_view what, const Alphabet& alphabet, std::size_t shortest,
                             std::size_t longest) {
  const bool has_opened = go_to_first_value(field, &alphabet).has_value();
  awaits_list_ = false;

  const bool is_quoted = reader_.scanner().is_in_quotes();
  std::string text(reader_.token(what, &alphabet, longest));
  const bool looks_like_a_number = !is_quoted && is_digit(text[0]);
  nesting_.add(role_of_word(field, looks_like_a_number));

  // A row may be spelt out, as in `["X", "O", "."]`.
  if (has_opened && shortest > 1 && text.size() == 1) {
    while (text.size() <= longest && reader_.next(&alphabet) == Next::value) {
      const std::string_view letter = reader_.token(what, &alphabet);
      if (letter.size() > 1) throw reader_.error_behind(concat("expected one letter, found ", in_quotes(letter)));
      text += letter;
    }
  }

  last_word_alphabet_ = alphabet;
  last_word_ordinal_ = reader_.values_taken();
  return text;
}

}  // namespace whowins::input
