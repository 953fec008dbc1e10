#include "input/case_reader.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace whowins::input {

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
  if (settle(alphabet) == Next::end) {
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
  if (last_word_ > 0 && last_word_ == reader_.values_taken() && settle(&last_alphabet_) == Next::value) {
    const std::string_view word = reader_.token("", &last_alphabet_);
    throw reader_.error_behind(concat("expected the end of the input, found ", in_quotes(word)),
                               reader_.advise_on_count(false));
  }
  settle(nullptr);
  reader_.expect_end();
  nesting_.end_input();
  nesting_.check_closed(reader_.scanner());
}

void CaseReader::begin_repetition() {
  nesting_.begin_repetition();
  awaits_list_ = false;
  has_ended_empty_ = false;
}

void CaseReader::end_repetition() {
  // A loop whose passes all read empty lists is not one more of them.
  if (!nesting_.end_repetition() && !std::exchange(has_ended_empty_, true)) ++empty_lists_;
}

// Takes what is left of the values before: their closing brackets, and any `[]` that stands for a list without values.
Next CaseReader::settle(const Alphabet* alphabet) {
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
  strange_.reset();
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
    throw reader_.error_ahead(cause, "if the input starts with the number of cases, pass --cases");
  }
  if (name.empty() || name == field.name) return;

  // People also name a length after its list, as in `piles = 3`, and a list after a number, as in `A = 2, a = [4, 6]`.
  const bool has_one_list = vocabulary.names.size() == vocabulary.numbers.size() + 1;
  if (field.is_size && found == Next::value && has_one_list) return;
  if (!labelled_.name_of_number(label).empty() && nesting_.depth() > 1) return;
  throw reader_.error_ahead(cause, concat("the order is ", joined(vocabulary.names, ", ")));
}

// The checks that need to know what the next value is for.
void CaseReader::before_value(const Field& field, bool has_opened) {
  const Scanner& scanner = reader_.scanner();
  nesting_.check_closed(scanner);
  empty_lists_ = 0;
  if (!reader_.label().empty()) nesting_.note_label();

  // In `piles = 2, 5, 3` the 2 may be a length or a pile.
  const Label& label = reader_.label().empty() ? scanner.caption() : scanner.label();
  if (!label.name.empty() || has_opened || !scanner.continues_line()) strange_.reset();
  if (strange_ && strange_->depth_of_size && nesting_.depth() > *strange_->depth_of_size) {
    throw scanner.error(strange_->label.place,
                        concat("cannot tell whether ", in_quotes(strange_->label.name), " is a length or a list"),
                        "put a list in brackets, or call its length N");
  }
  const bool is_own = !field.name.empty() && name_for(label.name, reader_.vocabulary().names) == field.name;
  if (!label.name.empty() && !is_own && !(field.is_size && names_a_length(label.name))) {
    strange_ = {label, std::nullopt};
    is_plain_ = false;
  }
  if (strange_ && field.is_size) strange_->depth_of_size = nesting_.depth();
}

// Goes to the first value of a list or to a word, and returns the place of the bracket right before it, if any.
std::optional<Place> CaseReader::approach(const Field& field, const Alphabet* alphabet) {
  std::optional<Place> opened;
  for (Next found = settle(alphabet);; found = opened ? reader_.scanner().next(alphabet) : settle(alphabet)) {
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
  before_value(field, opened.has_value());
  return opened;
}

// Where a list or a word stands in the place of a number, the number may follow it with its label.
bool CaseReader::fetches(const Field& field, Next found) {
  const std::string_view name = name_for(reader_.label(), reader_.vocabulary().names);
  const bool is_something_else = name.empty() ? found == Next::open && !reader_.label().empty() : name != field.name;
  if (!(awaits_list_ && (found == Next::open || !reader_.label().empty())) && !is_something_else) return false;
  if (nesting_.depth() > 1 || labelled_.name_of_number(field.name).empty()) return false;

  is_plain_ = false;
  labelled_.fetch(field.name);
  return labelled_.has(field.name);
}

Int CaseReader::pasted_number(const Field& field, const Wanted& wanted) {
  bool has_opened = false;
  while (!labelled_.has(field.name)) {
    const Next found = has_opened ? reader_.scanner().next() : settle(nullptr);
    if (found == Next::value && !labelled_.name_of_number(reader_.label()).empty()) {
      pass_labelled_number();
      has_opened = false;
      continue;
    }
    if (fetches(field, found)) break;

    check_label(field, found);
    if (found != Next::open) {
      before_value(field, has_opened);
      const bool is_bare_size = field.is_size && reader_.label().empty();
      nesting_.add(is_bare_size       ? Nesting::Value::bare_size
                   : field.is_counted ? Nesting::Value::number
                                      : Nesting::Value::cell);
      return reader_.number(wanted);
    }
    // A bracket that gave a size holds that list, and a row holds no sizes.
    const bool is_row = field.is_size && !reader_.vocabulary().reads_words &&
                        Lookahead(reader_.scanner()).contents() == Lookahead::Contents::values;
    if (awaits_list_ || is_row) {
      throw reader_.error_ahead(concat("expected ", wanted.what, ", found a list"),
                                field.name.empty()
                                    ? std::string("write it before the list")
                                    : concat("write it before the list, or label it '", field.name, " ='"));
    }
    open_bracket();
    has_opened = true;
  }
  return labelled_.use(field.name, wanted);
}

ListReader CaseReader::open_list(const Field& field, std::optional<std::uint64_t> length, const Wanted& element) {
  const std::optional<Place> opened = approach(field, nullptr);
  return {reader_, length, element, opened, field.is_counted ? ListReader::Labels::first : ListReader::Labels::each};
}

void CaseReader::close_list(std::uint64_t count, bool had_length) {
  nesting_.add_list(count);
  if (had_length) {
    end_repetition();
    return;
  }
  // The list has been opened even if it is empty, so no `[]` is owed.
  nesting_.end_repetition();
  supply(static_cast<Int>(count));
}

std::string CaseReader::word(const Field& field, std::string_view what, const Alphabet& alphabet, std::size_t shortest,
                             std::size_t longest) {
  const bool has_opened = approach(field, &alphabet).has_value();
  awaits_list_ = false;
  nesting_.add(field.is_counted ? Nesting::Value::word : Nesting::Value::cell);
  std::string text(reader_.token(what, &alphabet, longest));

  // A row may be spelt out, as in `["X", "O", "."]`.
  if (has_opened && shortest > 1 && text.size() == 1) {
    while (text.size() <= longest && reader_.next(&alphabet) == Next::value) {
      const std::string_view letter = reader_.token(what, &alphabet);
      if (letter.size() > 1) throw reader_.error_behind(concat("expected one letter, found ", in_quotes(letter)));
      text += letter;
    }
  }
  last_alphabet_ = alphabet;
  last_word_ = reader_.values_taken();
  return text;
}

}  // namespace whowins::input
