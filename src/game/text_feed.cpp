#include "game/text_feed.hpp"

#include <algorithm>
#include <utility>

#include "base/disjoint_sets.hpp"
#include "base/text.hpp"
#include "input/list.hpp"

namespace whowins::game {
namespace {

using input::Next;

std::string described(std::string_view kind, const Field& field) {
  return field.name.empty() ? std::string(kind) : concat(kind, " for '", field.name, '\'');
}

}  // namespace

TextFeed::TextFeed(Rules& rules, std::unique_ptr<input::Source> source, Cases cases, Budget& budget)
    : rules_(rules),
      reader_(std::move(source), rules.traits().vocabulary, budget, {default_kernel()}),
      cases_(reader_, rules.traits().format, cases, std::nullopt) {}

bool TextFeed::next(Case& read) {
  if (!cases_.runs_until_end() && cases_.remaining() == 0) refuse_surplus_words();
  if (!cases_.next()) return false;
  read.number = cases_.number();
  may_end_ = cases_.runs_until_end() && read.number > 1;
  const std::uint64_t values_before = reader_.values_taken();
  try {
    const Started started = rules_.start(*this, read);
    if (started == Started::invalid)
      throw reader_.error_behind("the input breaks a rule of start()" + rules_.broken_rule());
    const bool repeats_for_ever = cases_.runs_until_end() && reader_.values_taken() == values_before && may_end_;
    if (started == Started::valid && !repeats_for_ever) return true;
  } catch (const EndOfCases&) {
    return false;
  }
  reader_.expect_end();
  return false;
}

// After the rows of a grid, one more that starts with `#` is no comment.
void TextFeed::refuse_surplus_words() {
  if (!last_alphabet_ || reader_.next_after_brackets(&*last_alphabet_) != Next::value) return;
  const std::string_view word = reader_.word("", *last_alphabet_, input::kLongestToken);
  throw reader_.error_behind(concat("expected the end of the input, found ", in_quotes(word)),
                             reader_.advise_on_count(false));
}

Next TextFeed::approach(const Field& field, const input::Alphabet* alphabet) {
  const Next found = reader_.next_after_brackets(alphabet);
  if (std::exchange(may_end_, false) && found == Next::end) throw EndOfCases();
  last_alphabet_ = alphabet == nullptr ? std::nullopt : std::optional(*alphabet);
  if (!field.is_length || found != Next::open) check_label(field);
  return found;
}

void TextFeed::check_label(const Field& field) {
  const std::string& label = reader_.label();
  if (label.empty() || label == field.name) return;
  const std::vector<std::string>& names = rules_.traits().vocabulary.names;
  auto named = std::ranges::find(names, label);
  if (named == names.end() && lowercase(label) != lowercase(field.name))
    named = std::ranges::find(names, lowercase(label), lowercase);
  if (named == names.end()) return;
  throw reader_.error_ahead(concat("expected ", described(field.name.empty() ? "another value" : "the value", field),
                                   ", found the label ", in_quotes(label)),
                            concat("the order is ", joined(names, ", ")));
}

std::optional<Int> TextFeed::supplied_length(const Field& field, Bounds bounds) {
  input::Scanner& scanner = reader_.scanner();
  if (supplier_ == scanner.place().offset) scanner.take_bracket();  // the length wanted is that of an inner list
  if (scanner.next() != Next::open) return std::nullopt;
  supplier_ = scanner.place().offset;
  awaits_list_ = true;
  const auto length = static_cast<Int>(scanner.count_list());
  if (length >= bounds.lo && length <= bounds.hi) return length;
  throw reader_.error_ahead(concat("expected ", described("a length", field), " from ", bounds.lo, " to ", bounds.hi,
                                   ", found a list of ", counted(static_cast<Word>(length), "value")));
}

Int TextFeed::number(const Field& field, Bounds bounds) {
  if (approach(field, nullptr) == Next::open && field.is_length) {
    if (const std::optional<Int> length = supplied_length(field, bounds)) return *length;
  }
  refuse_early_list("a number", field);
  if (const auto clean = reader_.clean_values(); !clean.empty() && bounds.lo <= clean[0] && clean[0] <= bounds.hi) {
    return reader_.number({});  // spares clean input the wording of an error
  }
  for (; reader_.next() == Next::open; check_label(field)) {
    reader_.scanner().take_bracket();
    reader_.next();
  }
  return reader_.number({described("a number", field), bounds.lo, bounds.hi});
}

// A bracket that gave a length holds that list, so a value that belongs before the list is not taken from it.
void TextFeed::refuse_early_list(std::string_view kind, const Field& field) {
  if (!awaits_list_) return;
  throw reader_.error_ahead(concat("expected ", described(kind, field), ", found a list"),
                            "write the length first, then the other values, then the list");
}

// A bracket holds one list, or values that are read one after another, but never some of each.
void TextFeed::refuse_shared_bracket() {
  if (reader_.depth() == 0 || reader_.next_after_brackets() != Next::value || reader_.depth() == 0) return;
  if (reader_.scanner().scope_has_value() && reader_.label().empty()) {
    throw reader_.unexpected("the bracketed list to end", "a value before the list is missing, or its length is wrong");
  }
}

void TextFeed::list(const Field& field, Word length, Bounds bounds, bool distinct, Numbers& values) {
  awaits_list_ = false;
  if (length == 0 && reader_.depth() == 0 && supplier_ != reader_.scanner().place().offset &&
      rules_.traits().vocabulary.reads_words) {
    return;  // to look ahead could take the start of a word for a comment
  }
  if (length > 0) {
    approach(field, nullptr);
    refuse_shared_bracket();
  }
  const std::string what = described("a number", field);
  input::Collector collector{values, bounds.lo, bounds.hi};
  input::ListReader(reader_, length, {what, bounds.lo, bounds.hi}).read_into(collector);
  if (!distinct) return;
  Numbers sorted(values, values.get_allocator());
  std::ranges::sort(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
    throw reader_.error_behind(concat("expected ", described("different numbers", field),
                                      ", but the list that ends here has ", *twice, " twice"));
  }
}

std::string TextFeed::word(const Field& field, std::string_view letters, Bounds length) {
  const input::Alphabet alphabet(letters);
  approach(field, &alphabet);
  refuse_early_list("a word", field);
  const std::string what = described("a word", field);
  const auto longest = static_cast<std::size_t>(std::max<Int>(length.hi, 0));
  const std::string_view found = reader_.word(what, alphabet, std::max(longest, input::kLongestToken));
  const auto* stray = std::ranges::find_if_not(found, [&](char c) { return alphabet.has(c); });
  if (stray != found.end()) {
    const std::string_view rest(stray, found.end());
    throw reader_.error_behind(concat("expected ", what, " over the letters ", in_quotes(letters), ", found ",
                                      in_quotes(rest.substr(0, std::max<std::size_t>(utf8_length(rest), 1))), " in ",
                                      in_quotes(found)));
  }
  if (std::ssize(found) < length.lo || found.size() > longest) {
    throw reader_.error_behind(concat("expected ", what, " of length ", length.lo,
                                      length.lo == length.hi ? "" : concat(" to ", length.hi), ", found ",
                                      found.size() > longest ? "the longer " : "the shorter ", in_quotes(found)));
  }
  return std::string(found);
}

std::size_t TextFeed::choice(const Field& field, std::span<const std::string> words) {
  input::Alphabet alphabet;
  for (const std::string& word : words) alphabet.add(word);
  approach(field, &alphabet);
  refuse_early_list("a word", field);
  const std::string_view found = reader_.word(described("a word", field), alphabet, input::kLongestToken);
  if (const auto chosen = std::ranges::find(words, found); chosen != words.end())
    return static_cast<std::size_t>(chosen - words.begin());
  constexpr std::size_t kShown = 8;
  std::vector<std::string> shown;
  for (const std::string& word : words.first(std::min(words.size(), kShown))) shown.push_back(in_quotes(word));
  if (words.size() > kShown) shown.push_back(counted(words.size() - kShown, "other"));
  throw reader_.error_behind(concat("expected ", described(words.empty() ? "no word" : listed(shown, "or"), field),
                                    ", found ", in_quotes(found)));
}

void TextFeed::edges(const Field& field, Int vertices, Word count, bool tree, Numbers& ends) {
  awaits_list_ = false;
  if (count == 0) return list(field, 0, {}, false, ends);
  approach(field, nullptr);
  refuse_shared_bracket();
  const std::string what = described("a vertex", field);
  for (Word edge = 0; edge < count; ++edge) {
    for (int end = 0; end < 2; ++end) ends.push_back(reader_.number({what, 1, vertices}));
  }
  refuse_shared_bracket();
  if (!tree) return;
  DisjointSets groups(ends.size() / 2 + 2);
  for (std::size_t k = 0; k < ends.size(); k += 2) {
    if (groups.join(static_cast<std::size_t>(ends[k]), static_cast<std::size_t>(ends[k + 1]))) continue;
    throw reader_.error_behind(concat("expected the edges of a tree, but edge ", k / 2 + 1, " (", ends[k], ' ',
                                      ends[k + 1], ") closes a cycle"));
  }
}

void TextFeed::note(Layout layout) {
  if (layout != Layout::loop_edge) return;
  awaits_list_ = false;
  refuse_shared_bracket();
}

}  // namespace whowins::game
