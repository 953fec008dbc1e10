#include "input/reader.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "input/spelling.hpp"

namespace whowins::input {
namespace {

// Where words or labels come between the numbers, the kernel would parse the same text over and over. So after a run
// that was given up, it is not tried for this many bytes.
constexpr std::size_t kBytesAfterBrokenRun = kRunBytes / 8;

std::string with_range(const Wanted& wanted) {
  if (wanted.lo == wanted.hi) return concat(wanted.what, " equal to ", wanted.lo);
  if (wanted.hi != kIntMax) return concat(wanted.what, " from ", wanted.lo, " to ", wanted.hi);
  return wanted.lo == kIntMin ? std::string(wanted.what) : concat(wanted.what, " of ", wanted.lo, " or more");
}

std::string_view fault_of(Spelling spelling) {
  switch (spelling) {
    case Spelling::fraction: return ", which is a fraction";
    case Spelling::too_large: return ", which does not fit in 64 bits";
    case Spelling::thousands: return ", which looks as if it has a thousands separator";
    case Spelling::no_number: return ", which is not a number";
    case Spelling::whole: break;
  }
  return "";
}

std::string hint_for(std::string_view token, Spelling spelling) {
  if (spelling == Spelling::thousands) return "write the number in plain digits";
  // An arrow starts each remark in a sample of two columns.
  return token.starts_with("\u2192") ? "if the sample has two columns, paste the left one alone" : "";
}

}  // namespace

Reader::Reader(std::unique_ptr<Source> source, Vocabulary vocabulary, Budget& budget, ReaderSettings settings)
    : scanner_(Cursor(std::move(source), budget), std::move(vocabulary)),
      settings_(settings),
      values_(std::make_unique_for_overwrite<std::array<Int, kRunValues>>()) {}

void Reader::parse_ahead(std::uint64_t limit, std::uint64_t rest_of_list) {
  Cursor& cursor = scanner().cursor();
  const std::uint64_t here = cursor.place().offset;
  if (!settings_.kernel || here < next_attempt_ || here >= limit || !scanner_.is_before_clean_text()) return;

  std::size_t bytes = at_most(limit - here, kRunBytes);
  // A value and its gap take two bytes or more, so a run of this length cannot pass the end of the list.
  if (depth() > 0 && rest_of_list < bytes / 2) bytes = 2 * static_cast<std::size_t>(rest_of_list);
  if (bytes == 0) return;

  const std::string_view text = cursor.ahead(kLeastRunBytes).substr(0, bytes);
  const std::optional<Separators> separators = scanner_.clean_separators(text);
  if (!separators) return;

  if (!follows_grouped_numbers_ || !separators->are_judged_by_line()) {
    run_ = parse_clean(*settings_.kernel, text, *separators, values_->data());
    run_is_plain_ = separators->are_plain();
  }
  if (run_.values == 0) next_attempt_ = here + kBlockBytes;
}

Scanner& Reader::scanner() {
  if (run_.values == 0) return scanner_;
  const CleanRun run = std::exchange(run_, {});
  const std::size_t taken = std::exchange(taken_, 0);
  values_taken_ += taken;

  if (taken == run.values) {
    const std::string_view text = scanner_.cursor().ahead(run.bytes).substr(0, run.bytes);
    scanner_.take_clean(Distance(text, run.line_ends));
    last_value_ = scanner_.place();
    for (auto c = text.rbegin(); is_digit(*c) || *c == '-'; ++c) --last_value_.column;
    return scanner_;
  }

  // A kernel does not say where each value lies, so the scanner walks over those that were taken.
  for (std::size_t k = 0; k < taken; ++k) {
    scanner_.next();
    last_value_ = scanner_.place();
    scanner_.take_value();
  }
  next_attempt_ = scanner_.place().offset + kBytesAfterBrokenRun;
  return scanner_;
}

void Reader::take_clean_text(const Distance& distance, std::uint64_t values) {
  scanner().take_clean(distance);
  scanner_.cursor().poll();
  values_taken_ += values;
}

bool Reader::has_plain_numbers(std::size_t count) {
  std::size_t found = clean_values().size();
  if (found >= count) return true;
  if (!label().empty()) return false;

  // The rest of a pasted list may hold what the scanner has to judge, so only its own view of the text will do.
  if (found > 0 && !run_is_plain_) {
    scanner();
    found = 0;
  }

  // To ask the scanner would give up the rest of a run, at every case that straddles the end of one.
  // This much text after the run holds the few numbers that any case has before its list.
  constexpr std::size_t kPeekedBytes = 256;
  char before = ' ';
  for (const char c : scanner_.cursor().ahead(run_.bytes + kPeekedBytes).substr(run_.bytes, kPeekedBytes)) {
    if (!is_clean_space(c)) {
      if (!is_digit(c) && c != '-') return false;
      if (is_clean_space(before) && ++found == count) return true;
    }
    before = c;
  }
  return false;
}

std::string_view Reader::token(std::string_view what, const Alphabet* alphabet, std::size_t longest) {
  if (scanner().next(alphabet) != Next::value) throw unexpected(what);
  last_value_ = scanner_.place();
  ++values_taken_;
  return scanner_.take_value(alphabet, longest);
}

Int Reader::scan_number(const Wanted& wanted) {
  const std::string_view written = token(wanted.what);
  return number_in(written, last_value_, wanted);
}

Int Reader::number_in(std::string_view token, const Place& place, const Wanted& wanted) const {
  if (token.size() > kLongestToken) {
    throw scanner_.error(
        place, concat("expected ", wanted.what, ", found a token of more than ", counted(kLongestToken, "byte")));
  }

  const auto [spelling, value] = read_spelling(token);
  if (spelling == Spelling::whole && wanted.allows(value)) return value;
  throw scanner_.error(place,
                       concat("expected ", spelling == Spelling::whole ? with_range(wanted) : std::string(wanted.what),
                              ", found ", in_quotes(token), fault_of(spelling)),
                       hint_for(token, spelling));
}

void Reader::expect_end() {
  if (scanner().next() == Next::end) return;

  // A word after the numbers, such as the expected answer, says nothing about the count of cases.
  const bool stray_word = !scanner_.vocabulary().reads_words && is_letter(scanner_.cursor().ahead(1)[0]);
  throw unexpected("the end of the input",
                   advise_on_count && !stray_word ? advise_on_count(Miscount::too_many) : Advice());
}

const Place& Reader::last_place() {
  scanner();  // Catching up with the fast path finds the place.
  return last_value_;
}

Error Reader::error_behind(std::string_view cause, Advice advice) {
  return scanner_.error(last_place(), cause, std::move(advice));
}

Error Reader::error_ahead(std::string_view cause, Advice advice) {
  scanner().next();
  return scanner_.error(label().empty() ? scanner_.place() : scanner_.label().place, cause, std::move(advice));
}

Error Reader::unexpected(std::string_view what, Advice advice) {
  const Next found = scanner().next();
  const Place place = scanner_.place();
  if (found != Next::end) {
    const auto text = found == Next::value ? scanner_.take_value() : scanner_.cursor().ahead(1).substr(0, 1);
    return scanner_.error(place, concat("expected ", what, ", found ", in_quotes(text)), std::move(advice));
  }
  if (values_taken() > 0) {
    return scanner_.error(place, concat("expected ", what, ", found the end of the input"),
                          advice.hint.empty() && advise_on_count ? advise_on_count(Miscount::too_few) : advice);
  }

  const std::string& heading = scanner_.first_heading();
  return scanner_.error(place, concat("expected ", what, ", but the input ",
                                      heading.empty() ? "is empty" : "has only text such as " + in_quotes(heading)));
}

}  // namespace whowins::input
