// The part of `CaseReader` that lets brackets stand in for sizes, as in `piles = [5, 8, 2]`.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "input/case_reader.hpp"
#include "input/spelling.hpp"

namespace whowins::input {

bool CaseReader::is_left_out(const Field& field) {
  if (field.extent == nullptr || labelled_.has(field.name)) return false;
  if (reader_.has_plain_numbers(field.extent->numbers_between.size() + 1)) return false;

  // In `(3, [5, 8, 2])` the outer bracket is not the list.
  while (pass_closing_brackets(nullptr) == Next::open &&
         Lookahead(reader_.scanner()).contents() == Lookahead::Contents::record) {
    open_bracket();
  }
  if (!list_comes_first(field)) return false;

  is_plain_ = false;
  awaits_list_ = true;
  last_left_out_name_ = field.name;
  return true;
}

// Says whether the numbers before the next list are all needed for other fields. Keeps those that have labels.
bool CaseReader::list_comes_first(const Field& field) {
  const Extent& extent = *field.extent;
  const bool word_comes_first = extent.rank == 0 || extent.lists_before > 0;
  Lookahead ahead(reader_.scanner());
  std::size_t unlabelled = 0;
  std::optional<LoneNumber> lone;

  Next found = ahead.next();
  for (; found == Next::value && !labelled_.has(field.name); found = ahead.next()) {
    const std::string& label = ahead.label().name;
    if (label.empty()) {
      if (++unlabelled > extent.numbers_between.size()) return false;
      const Place place = ahead.place();
      lone = {read_spelling(ahead.take_value()).value, place};
    } else if (!labelled_.name_of_number(label).empty()) {
      is_plain_ = false;
      labelled_.keep(ahead);
    } else if (word_comes_first && !names_a_length(label) && ahead.is_at_a_word()) {
      break;
    } else {
      return false;  // A label that the game does not know may be that of the size.
    }
  }

  const bool is_at_its_list = found == Next::value || (found == Next::open && extent.rank > 0);
  const auto is_needed = [&](const std::string& name) { return !labelled_.has(name); };
  if (!is_at_its_list || labelled_.has(field.name) ||
      std::cmp_greater(unlabelled, std::ranges::count_if(extent.numbers_between, is_needed))) {
    return false;
  }
  lone_number_ = unlabelled == 1 ? lone : std::nullopt;
  return true;
}

Int CaseReader::size(const Field& field, const Wanted& wanted) {
  if (!is_left_out(field)) return number(field, wanted);

  const Extent& extent = *field.extent;
  const std::optional<std::uint64_t> count = Lookahead(reader_.scanner(), reader_.settings().kernel).measure(extent);
  if (!count) {
    throw reader_.error_ahead(concat("expected ", wanted.what, ", which the brackets ahead do not show"),
                              extent.height > 1 ? "write it first, or put each row in brackets inside the list"
                                                : "write it first, or put its list in brackets");
  }

  const Int scaled = static_cast<Int>(*count) - extent.offset;
  if (scaled % extent.scale != 0 || !wanted.allows(scaled / extent.scale)) {
    throw reader_.error_ahead(concat("expected ", wanted.what, " from ", wanted.lo, " to ", wanted.hi,
                                     ", but none fits a ", extent.height == 0 ? "word" : "list", " of ",
                                     counted(*count, extent.height == 0 ? "letter" : "item")));
  }
  accept_left_out_size(scaled / extent.scale);
  return scaled / extent.scale;
}

void CaseReader::accept_left_out_size(Int size) {
  // `3 [5, 8, 2]` looks just like a length and its list, so the 3 is not taken for anything else.
  if (const std::optional<LoneNumber> lone = std::exchange(lone_number_, std::nullopt); lone && lone->value == size) {
    throw reader_.scanner().error(lone->place,
                                  concat("cannot tell whether ", size, " is the size of the list after it"),
                                  "if it is, a value is missing; if not, write the size too, or label the values");
  }
  if (!nesting_.is_in_loop()) left_out_.push_back({last_left_out_name_, size});
}

// Returns the size that the label ahead gives after all, as in `piles = [5, 8, 2], n = 3`, or null if there is none.
const CaseReader::LeftOutSize* CaseReader::size_named_ahead() {
  const std::string& label = reader_.label();
  const std::string_view name = name_for(label, reader_.vocabulary().names);
  const auto size = std::ranges::find_if(
      left_out_, [&](const LeftOutSize& one) { return name.empty() ? names_a_length(label) : one.name == name; });
  if (size == left_out_.end()) return nullptr;
  if (labelled_.used_ahead() != nullptr || !cases_.runs_until_end()) return &*size;

  // Where cases run until the end, it may as well start another.
  Lookahead ahead(reader_.scanner());
  const bool agrees = read_spelling(ahead.take_value()).value == size->value;
  return agrees && ahead.next() == Next::end ? &*size : nullptr;
}

// Takes the labelled numbers that follow the last list of the case, and checks that each had its place.
void CaseReader::finish_case() {
  const auto as_supplied = [](const LeftOutSize& size) { return Wanted{"a length", size.value, size.value}; };
  while (labelled_.used_ahead() != nullptr || (!left_out_.empty() && cases_.remaining() == 0)) {
    if (pass_closing_brackets(Lookahead::guessed_alphabet(reader_.vocabulary())) != Next::value) break;
    if (const LeftOutSize* size = size_named_ahead()) {
      nesting_.note_label();
      reader_.number(as_supplied(*size));
    } else if (labelled_.used_ahead() != nullptr && !labelled_.name_of_number(reader_.label()).empty()) {
      pass_labelled_number();
    } else {
      break;
    }
  }

  // What lies between the case and that number was left over, so the number may well be that of another case.
  if (const Label* label = labelled_.used_ahead()) {
    throw reader_.unexpected(concat("the label ", in_quotes(label->name)));
  }

  labelled_.forget_those_ahead();
  for (const LeftOutSize& size : left_out_) {
    // Using the number checks that it agrees with the brackets.
    if (labelled_.has(size.name)) labelled_.use(size.name, as_supplied(size));
  }
  labelled_.refuse_unused();

  labelled_.clear();
  left_out_.clear();
  run_.end();
  awaits_list_ = false;
  is_plain_ = true;
}

}  // namespace whowins::input
