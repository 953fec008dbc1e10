#include "game/text_feed.hpp"

#include <algorithm>
#include <utility>

#include "base/disjoint_sets.hpp"
#include "base/text.hpp"

namespace whowins::game {
namespace {

// The error points into the input, and shows the line of the rules as well.
Error error_for(const Diagnostic& rule, input::Reader& reader) {
  const Location& at = rule.location;
  const std::string cause =
      concat("the input breaks a rule of start(), at ", printable(at.file), ':', at.line, ':', at.column);
  Diagnostic diagnostic = reader.error_behind(cause).diagnostic();
  diagnostic.excerpt = rule.excerpt;
  return Error(std::move(diagnostic));
}

// Names what is read, as in "a number for 'n'".
std::string described(std::string_view kind, const Field& field) {
  return field.name.empty() ? std::string(kind) : concat(kind, " for '", field.name, '\'');
}

}  // namespace

TextFeed::TextFeed(Rules& rules, std::unique_ptr<input::Source> source, Cases cases, Purpose purpose, Budget& budget)
    : rules_(rules),
      purpose_(purpose),
      reader_(std::move(source), rules.traits().vocabulary, budget, {default_kernel()}),
      fields_(reader_, rules.traits().format, cases, std::nullopt, rules.traits().count) {}

bool TextFeed::next(Case& read, Feed& through) {
  if (!fields_.next_case()) return false;
  read.number = fields_.cases().number();
  may_end_ = fields_.cases().runs_until_end() && read.number > 1;

  try {
    const Started started = rules_.start(through, read, purpose_);
    if (started == Started::invalid) throw error_for(rules_.broken_rule(), reader_);
    // A case that reads nothing would repeat for ever.
    if (started == Started::valid && !may_end_) return true;
  } catch (const EndOfCases&) {
    return false;
  }
  fields_.expect_end();
  return false;
}

void TextFeed::throw_if_cases_end(const input::Alphabet* alphabet) {
  if (std::exchange(may_end_, false) && fields_.ends_here(alphabet)) throw EndOfCases();
}

Int TextFeed::number(const Field& field, Bounds bounds) {
  throw_if_cases_end();
  if (const std::optional<Int> plain = fields_.plain_number(field, bounds.lo, bounds.hi)) return *plain;
  return fields_.size(field, {described("a number", field), bounds.lo, bounds.hi});
}

void TextFeed::list(const Field& field, UInt length, Bounds bounds, bool distinct, Numbers& values) {
  if (length > 0) throw_if_cases_end();
  input::Collector collector{values, bounds.lo, bounds.hi};
  fields_.list(field, length, {described("a number", field), bounds.lo, bounds.hi}, collector);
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
  throw_if_cases_end(&alphabet);
  const std::string what = described("a word", field);
  const auto as_size = [](Int bound) { return static_cast<std::size_t>(std::clamp<Int>(bound, 0, PTRDIFF_MAX)); };
  const std::size_t longest = as_size(length.hi);
  std::string found = fields_.word(field, what, alphabet, as_size(length.lo), std::max(longest, input::kLongestToken));

  if (found.find(' ') != std::string::npos) {
    throw reader_.error_behind("this quoted word holds a space", std::string(input::kHintForBlanks));
  }
  const auto stray = std::ranges::find_if_not(found, [&](char c) { return alphabet.has(c); });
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
  return found;
}

// Words that are a choice already end with their line, or with their quotes in a list.
bool TextFeed::goes_on(std::span<const std::string> choices, const std::string& words,
                       const input::Alphabet& alphabet) {
  if (!has_longer_choice(choices, words)) return false;
  if (std::ranges::find(choices, words) == choices.end()) return true;
  return reader_.depth() == 0 && reader_.next(&alphabet) == input::Next::value && reader_.scanner().continues_line();
}

std::size_t TextFeed::choice(const Field& field, std::span<const std::string> words) {
  input::Alphabet alphabet;
  for (const std::string& choice : words) {
    for (const std::string_view word : split(choice, ' ')) alphabet.add(word);
  }
  throw_if_cases_end(&alphabet);
  const std::string what = described("a word", field);
  std::string found = fields_.word(field, what, alphabet, 1, input::kLongestToken);
  while (goes_on(words, found, alphabet)) {
    found += concat(' ', reader_.token(concat("another word after ", in_quotes(found)), &alphabet));
  }
  if (const auto chosen = std::ranges::find(words, found); chosen != words.end()) {
    return static_cast<std::size_t>(chosen - words.begin());
  }

  constexpr std::size_t kShown = 8;  // so that the error stays on one line
  std::vector<std::string> shown;
  for (const std::string& word : words.first(std::min(words.size(), kShown))) shown.push_back(in_quotes(word));
  if (words.size() > kShown) shown.push_back(counted(words.size() - kShown, "other"));
  throw reader_.error_behind(concat("expected ", described(words.empty() ? "no word" : listed(shown, "or"), field),
                                    ", found ", in_quotes(found)));
}

void TextFeed::edges(const Field& field, Int vertices, UInt count, bool tree, Numbers& ends) {
  if (count > 0) throw_if_cases_end();
  const std::string what = described("a vertex", field);
  fields_.begin_repetition();
  for (UInt edge = 0; edge < count; ++edge) {
    fields_.next_item();
    for (int end = 0; end < 2; ++end) ends.push_back(fields_.number(field, {what, 1, vertices}));
  }
  fields_.end_repetition();
  if (!tree) return;

  // A tree has one edge fewer than it has vertices, so it is enough that no edge closes a cycle.
  DisjointSets groups(ends.size() / 2 + 2);
  for (std::size_t k = 0; k < ends.size(); k += 2) {
    if (groups.join(static_cast<std::size_t>(ends[k]), static_cast<std::size_t>(ends[k + 1]))) continue;
    throw reader_.error_behind(concat("expected the edges of a tree, but edge ", k / 2 + 1, " (", ends[k], ' ',
                                      ends[k + 1], ") closes a cycle"));
  }
}

void TextFeed::limit_sum(std::uint32_t place, Int value, Int most) {
  const Wide sum = sums_[place] += value;
  if (sum <= most) return;
  throw reader_.error_behind(
      concat("a sum over the cases has reached ", wide_text(sum), " here, and limit_sum() in the rules allows ", most));
}

void TextFeed::note(Layout layout) {
  switch (layout) {
    case Layout::loop_start: fields_.begin_repetition(); break;
    case Layout::next_pass: fields_.next_item(); break;
    case Layout::loop_end: fields_.end_repetition(); break;
    case Layout::line_end: break;
  }
}

}  // namespace whowins::game
