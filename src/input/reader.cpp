#include "input/reader.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "input/spelling.hpp"

namespace whowins::input {
namespace {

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
    default: return "";
  }
}

}  // namespace

Reader::Reader(std::unique_ptr<Source> source, Vocabulary vocabulary, Budget& budget, ReaderSettings settings)
    : scanner_(Cursor(std::move(source), budget), std::move(vocabulary)),
      settings_(settings),
      values_(std::make_unique_for_overwrite<std::array<Int, kRunValues>>()) {}

void Reader::parse_ahead(std::uint64_t limit) {
  Cursor& cursor = scanner().cursor();
  const std::uint64_t here = cursor.place().offset;
  if (!settings_.kernel || here < next_attempt_ || here >= limit || !scanner_.allows_clean_text()) return;
  run_ = parse_clean(*settings_.kernel, cursor.ahead(kRunBytes / 4).substr(0, limit - here), values_->data());
  if (run_.values == 0) next_attempt_ = here + kBlockBytes;
}

Scanner& Reader::scanner() {
  if (run_.values == 0) return scanner_;
  const CleanRun run = std::exchange(run_, {});
  const std::size_t taken = std::exchange(taken_, 0);
  values_taken_ += taken;
  if (taken == run.values) {
    const std::string_view text = scanner_.cursor().ahead(run.bytes).substr(0, run.bytes);
    scanner_.take_clean(Stride(text, run.line_ends));
    const std::size_t length = text.size() - 1 - text.find_last_of(" \t\r\n");
    last_value_ = scanner_.place();
    last_value_.column -= length;
    return scanner_;
  }
  for (std::size_t k = 0; k < taken; ++k) {
    scanner_.next();
    last_value_ = scanner_.place();
    scanner_.take_value();
  }
  // Words or labels come between the numbers, so short runs would be parsed over and over.
  next_attempt_ = scanner_.place().offset + kRunBytes / 8;
  return scanner_;
}

void Reader::take_clean_text(const Stride& stride, std::uint64_t values) {
  scanner().take_clean(stride);
  scanner_.cursor().poll();
  values_taken_ += values;
}

bool Reader::has_plain_numbers(std::size_t count) {
  std::size_t found = clean_values().size();
  if (found >= count) return true;
  if (!label().empty()) return false;

  // To ask the scanner would give up the rest of a run, at every case that straddles the end of one.
  constexpr std::size_t kEnough = 256;
  char before = ' ';
  for (const char c : scanner_.cursor().ahead(run_.bytes + kEnough).substr(run_.bytes, kEnough)) {
    if (is_clean_space(c)) {
      before = c;
      continue;
    }
    if (!is_digit(c) && c != '-') return false;
    if (is_clean_space(std::exchange(before, c)) && ++found == count) return true;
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
                       spelling == Spelling::thousands ? "write the number in plain digits"
                       : token.starts_with("\u2192")   ? "if the sample has two columns, paste the left one alone"
                                                       : "");
}

void Reader::expect_end() {
  if (scanner().next() == Next::end) return;
  // A word after the numbers, such as the expected answer, says nothing about the count of cases.
  const bool stray_word = !scanner_.vocabulary().reads_words && is_letter(scanner_.cursor().ahead(1)[0]);
  throw unexpected("the end of the input", advise_on_count && !stray_word ? advise_on_count(false) : Advice());
}

const Place& Reader::last_place() {
  scanner();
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
                          advice.hint.empty() && advise_on_count ? advise_on_count(true) : advice);
  }
  const std::string& heading = scanner_.first_heading();
  return scanner_.error(place, concat("expected ", what, ", but the input ",
                                      heading.empty() ? "is empty" : "has only text such as " + in_quotes(heading)));
}

}  // namespace whowins::input
