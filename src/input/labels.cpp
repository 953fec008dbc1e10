#include "input/labels.hpp"

#include <algorithm>
#include <cassert>

#include "base/text.hpp"

namespace whowins::input {

std::string_view LabelledNumbers::name_of_number(std::string_view label) const {
  const Vocabulary& vocabulary = reader_.vocabulary();
  const std::string_view name = name_for(label, vocabulary.names);
  return std::ranges::find(vocabulary.numbers, name) != vocabulary.numbers.end() ? name : "";
}

std::size_t LabelledNumbers::find(std::string_view name, Use state) const {
  const auto matches = [&](const Number& number) { return number.name == name && number.use == state; };
  return static_cast<std::size_t>(std::ranges::find_if(numbers_, matches) - numbers_.begin());
}

bool LabelledNumbers::expects(std::string_view name) const {
  return std::ranges::none_of(numbers_, [&](const Number& number) {
    return number.name == name && number.is_passed && number.use == Use::used;
  });
}

// Returns the number at this place, which is added if it is new.
LabelledNumbers::Number& LabelledNumbers::number_at(const Label& label, const Place& place) {
  const auto known =
      std::ranges::find(numbers_, place.offset, [](const Number& number) { return number.place.offset; });
  if (known != numbers_.end()) return *known;

  const std::string_view name = name_of_number(label.name);
  if (has(name)) throw reader_.scanner().error(label.place, concat("found a second ", in_quotes(label.name)));
  // A name that is read again and again, as in a loop, needs only its latest number.
  std::erase_if(numbers_, [&](const Number& number) { return number.name == name && number.is_passed; });
  return numbers_.emplace_back(Number{name, label, place});
}

void LabelledNumbers::pass() {
  Number& number = number_at(reader_.scanner().label(), reader_.scanner().place());
  number.token = reader_.token("a number");
  number.is_passed = true;
}

void LabelledNumbers::keep(Lookahead& ahead) {
  Number& number = number_at(ahead.label(), ahead.place());
  number.token = ahead.take_value();
}

void LabelledNumbers::fetch(std::string_view name) {
  // No case has nearly this many. The limit keeps a search that fails from walking through all the cases after this
  // one.
  constexpr int kMostItems = 64;

  Lookahead ahead(reader_.scanner(), reader_.settings().kernel);
  for (int items = 0; items < kMostItems; ++items) {
    const Next found = ahead.next();
    const std::string_view other = found == Next::value ? name_of_number(ahead.label().name) : "";
    // The numbers right after the one that is wanted are taken along, to spare them a walk of their own.
    if (has(name) && (other.empty() || has_seen(other))) return;

    if (found == Next::open) {
      ahead.skip_list();
    } else if (found != Next::value || ahead.label().name.empty()) {
      return;
    } else if (other.empty() || has_seen(other)) {
      ahead.take_value();
    } else {
      keep(ahead);
    }
  }
}

Int LabelledNumbers::use(std::string_view name, const Wanted& wanted) {
  assert(has(name));
  Number& number = numbers_.at(find(name, Use::waiting));
  number.use = Use::used;
  return reader_.number_in(number.token, number.place, wanted);
}

const Label* LabelledNumbers::used_ahead() const {
  const auto found =
      std::ranges::find_if(numbers_, [](const Number& kept) { return kept.use == Use::used && !kept.is_passed; });
  return found == numbers_.end() ? nullptr : &found->label;
}

void LabelledNumbers::forget_those_ahead() {
  std::erase_if(numbers_, [](const Number& number) { return !number.is_passed; });
}

void LabelledNumbers::refuse_unused() const {
  for (const Number& number : numbers_) {
    if (number.use == Use::used) continue;
    throw reader_.scanner().error(number.label.place,
                                  concat("found a value for ", in_quotes(number.label.name), " that is one too many"),
                                  concat("the order is ", joined(reader_.vocabulary().names, ", ")));
  }
}

}  // namespace whowins::input
