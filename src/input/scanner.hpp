// The simple path splits any text that people paste into values and brackets, one character at a time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <whowins/error.hpp>

#include "input/advice.hpp"
#include "input/columns.hpp"
#include "input/cursor.hpp"
#include "input/field.hpp"
#include "input/kernels/separators.hpp"
#include "input/prose.hpp"

namespace whowins::input {

/// These limits are far above any real input. They bound the memory that a wrong file can take.
inline constexpr std::size_t kLongestToken = 4096;
inline constexpr std::size_t kDeepestBrackets = 64;

enum class Next { value, open, close, end };

struct Label {
  std::string name;  // The name is empty if there is no label.
  Place place;
};

inline constexpr std::string_view kHintForBlanks =
    "a word has one or more letters and no space, so write a blank cell as '.' or the like";

class Scanner {
 public:
  Scanner(Cursor cursor, Vocabulary vocabulary);

  /// Steps over separators, comments, headings and a label, and says what comes then.
  Next next(const Alphabet* alphabet = nullptr);
  /// Returns the label that `next` last stepped over, until the value or bracket after it is taken.
  [[nodiscard]] const Label& label() const { return state_.label; }
  /// Until the first value is taken, returns the heading before it if that may as well be its label, as in `piles:`.
  [[nodiscard]] const Label& caption() const { return state_.caption; }
  /// Says whether what `next` found goes on from the last value: on its line, or after a comma.
  [[nodiscard]] bool continues_line() const { return !state_.gap.ends_line || state_.gap.commas == 1; }
  /// Says whether it follows an opening quote, in a game that reads words.
  [[nodiscard]] bool is_in_quotes() const { return state_.quote.has_value(); }
  /// Throws if what `next` found is part of a number such as `1,500`, whose first digits were the last value.
  void refuse_rest_of_number() const;

  /// Takes the value that `next` found. One that is longer than `longest` bytes is cut, but stays longer.
  std::string_view take_value(const Alphabet* alphabet = nullptr, std::size_t longest = kLongestToken);
  /// Takes the bracket that `next` found.
  void take_bracket();
  /// Steps over clean text that somebody else has read.
  void take_clean(const Distance& distance) {
    cursor_.advance(distance);
    state_.value_end = place().offset;
    state_.is_after_digit = true;
  }

  /// Says whether the bracket that `next` found, and any that it starts with, lead straight to a closing one.
  bool opens_empty_list();

  /// Says whether a value was just taken, in a place where clean text may follow it.
  [[nodiscard]] bool is_before_clean_text() const {
    return state_.value_end == place().offset && !state_.quote && !columns_;
  }
  /// Returns the separators from which the scanner would learn nothing new here, so that a kernel may step over them.
  /// Outside brackets there is a choice, which the text `ahead` decides: without a comma in it, they are plain.
  [[nodiscard]] std::optional<Separators> clean_separators(std::string_view ahead = {}) const;
  /// Counts the values that have been taken a character at a time, which shows what the fast path has missed.
  [[nodiscard]] std::uint64_t values_scanned() const { return values_scanned_; }

  [[nodiscard]] Cursor& cursor() { return cursor_; }
  [[nodiscard]] const Place& place() const { return cursor_.place(); }
  [[nodiscard]] std::size_t depth() const { return state_.scopes.size() - 1; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] const std::string& first_heading() const { return first_heading_; }

  /// Errors will name this case, or none for 0.
  void set_case(std::uint64_t number) { case_number_ = number; }
  [[nodiscard]] Error error(const Place& place, std::string_view cause, Advice advice = {}) const;

 private:
  friend class Lookahead;

  // A line, or a bracketed list: the stretch in which `1,500` is judged by the other separators.
  struct Scope {
    char bracket = 0;
    Place opened;
    bool has_value = false;
    bool has_commas = false;
    bool has_other_separators = false;  // These are any but a bare comma.
    // These are the first comma and space that may be thousands separators.
    std::optional<Place> doubtful_comma;
    std::optional<Place> doubtful_space;
  };

  // What stands between two values.
  struct Gap {
    std::size_t characters = 0;
    std::size_t commas = 0;    // Semicolons count too.
    std::uint64_t spaces = 0;  // Only those at its end count.
    bool ends_line = false;
    Character first;
    Place place;
  };

  // All that a `Lookahead` has to put back.
  struct State {
    std::vector<Scope> scopes{1};
    Gap gap;
    Label label;
    Label caption;
    std::optional<Place> quote;  // This is the quote that is open, in a game that reads words.
    bool is_before_data = true;
    bool is_after_digit = false;
    std::optional<std::uint64_t> value_end;

    // The last run of numbers is joined by this comma or no-break space, and goes on at this offset.
    std::string joiner;
    std::uint64_t joined_offset = 0;
    // The last number such as `1,500` ends at this offset.
    std::uint64_t grouped_end = 0;
  };

  [[nodiscard]] Character character_at(std::string_view text, const Alphabet* alphabet) const;
  void follow_quotes(Character character, std::string_view text);
  void note_item_taken();
  bool skip_heading(const Alphabet* alphabet);
  bool skip_label(const Alphabet* alphabet);
  void refuse_unused_label() const;
  void skip_separator(Character character);
  void skip_comment();
  void skip_control_z();
  bool skip_remark();
  void refuse_between_columns(std::string_view found) const;
  void check_digit_groups(std::size_t length, Character after);
  void check_gap(std::string_view value);
  [[nodiscard]] Error thousands_separator(const Place& place) const;
  Next end_of_input();
  [[nodiscard]] Error binary_data();

  Cursor cursor_;
  Vocabulary vocabulary_;
  State state_;
  std::string first_heading_;
  std::optional<TwoColumns> columns_;
  bool looks_like_columns_ = false;  // The text seems to have two columns, though without their heading.
  std::uint64_t case_number_ = 0;
  std::uint64_t values_scanned_ = 0;
};

}  // namespace whowins::input
