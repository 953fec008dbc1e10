// The reader gives the next value of an input from the fast path or the simple one, and words the errors about single
// values.
#pragma once

#include <array>
#include <cassert>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "base/cpu.hpp"
#include "input/kernels/kernels.hpp"
#include "input/scanner.hpp"

namespace whowins::input {

/// This offset lies beyond the end of every input.
inline constexpr std::uint64_t kNoOffset = ~std::uint64_t{0};

/// The two ways in which an input can have the wrong number of values.
enum class Miscount { too_few, too_many };

struct ReaderSettings {
  /// Without a kernel all text takes the simple path, which tests compare the fast one with.
  std::optional<Kernel> kernel;
  unsigned threads = 1;
};

class Reader {
 public:
  Reader(std::unique_ptr<Source> source, Vocabulary vocabulary, Budget& budget, ReaderSettings settings);

  /// Says what comes next, and takes nothing.
  Next next(const Alphabet* alphabet = nullptr) {
    return alphabet == nullptr && !clean_values().empty() ? Next::value : scanner().next(alphabet);
  }
  /// Returns the label of what `next` found, or "".
  [[nodiscard]] const std::string& label() const { return scanner_.label().name; }

  /// Takes a number. Anything else is an error.
  Int number(const Wanted& wanted) {
    if (const auto clean = clean_values(); !clean.empty() && wanted.allows(clean[0])) {
      take_clean_values(1);
      return clean[0];
    }
    return scan_number(wanted);
  }

  /// Takes a value as it is written. It is cut if longer than `longest`, but stays longer.
  std::string_view token(std::string_view what, const Alphabet* alphabet = nullptr,
                         std::size_t longest = kLongestToken);
  /// Returns the number that a token at this place spells.
  [[nodiscard]] Int number_in(std::string_view token, const Place& place, const Wanted& wanted) const;

  /// Returns true only if this many numbers come next, with only clean separators around them. It takes nothing.
  bool has_plain_numbers(std::size_t count);

  /// Keeps commas outside brackets off the fast path, which does not note where a number such as `1,500` ends.
  void follow_grouped_numbers() { follows_grouped_numbers_ = true; }

  /// Throws unless the input ends here.
  void expect_end();

  /// This is the fast path. It returns the numbers ahead, as far as the text is clean and ends before `limit`, and so
  /// often none. `Nesting` has to hear of every value inside brackets, so there they are only for a caller who reads a
  /// list, and says how many more values it may have.
  std::span<const Int> clean_values(std::uint64_t limit = kNoOffset, std::uint64_t rest_of_list = 0) {
    if (taken_ == run_.values) parse_ahead(limit, rest_of_list);
    return {&(*values_)[taken_], run_.values - taken_};
  }
  void take_clean_values(std::size_t count) {
    assert(taken_ + count <= run_.values);
    taken_ += count;
  }
  /// Takes clean text from here on that another thread has read.
  void take_clean_text(const Distance& distance, std::uint64_t values);
  /// Returns where the text that no kernel has seen starts.
  [[nodiscard]] std::uint64_t parsed_offset() const { return scanner_.place().offset + run_.bytes; }

  /// Returns the simple path, brought up to date with the fast one.
  Scanner& scanner();

  [[nodiscard]] const ReaderSettings& settings() const { return settings_; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return scanner_.vocabulary(); }
  /// Counts the brackets that are open.
  [[nodiscard]] std::size_t depth() const { return scanner_.depth(); }
  [[nodiscard]] std::uint64_t values_taken() const { return values_taken_ + taken_; }
  void set_case(std::uint64_t number) { scanner_.set_case(number); }

  /// This supplies the hint for an input with too few values, or too many.
  std::function<Advice(Miscount)> advise_on_count;

  /// Returns where the last value taken starts. This leaves the fast path for a while.
  const Place& last_place();
  /// These make an error at the last value taken, or at what comes next.
  [[nodiscard]] Error error_behind(std::string_view cause, Advice advice = {});
  [[nodiscard]] Error error_ahead(std::string_view cause, Advice advice = {});
  /// Makes the error "expected `what`, found ..." about what comes next.
  [[nodiscard]] Error unexpected(std::string_view what, Advice advice = {});

 private:
  void parse_ahead(std::uint64_t limit, std::uint64_t rest_of_list);
  Int scan_number(const Wanted& wanted);

  Scanner scanner_;
  ReaderSettings settings_;
  bool follows_grouped_numbers_ = false;
  Place last_value_;
  std::uint64_t values_taken_ = 0;

  // The scanner stays at the start of the run until all of it is taken, so an error can find any value's place.
  std::unique_ptr<std::array<Int, kRunValues>> values_;
  CleanRun run_;
  bool run_is_plain_ = true;
  std::size_t taken_ = 0;
  std::uint64_t next_attempt_ = 0;  // Text before this offset is not offered to the kernel again.
};

}  // namespace whowins::input
