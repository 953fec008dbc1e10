// The simple path: splits any text that people paste into values and brackets, one character at a time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <whowins/error.hpp>

#include "input/advice.hpp"
#include "input/columns.hpp"
#include "input/cursor.hpp"
#include "input/field.hpp"
#include "input/prose.hpp"

namespace whowins::input {

inline constexpr std::size_t kLongestToken = 4096;
inline constexpr std::size_t kDeepestBrackets = 64;

enum class Next { value, open, close, end };

struct Label {
  std::string name;  // empty if there is none
  Place place;
};

class Scanner {
 public:
  Scanner(Cursor cursor, Vocabulary vocabulary);

  /// Steps over separators, comments, headings and a label, and says what comes then.
  Next next(const Alphabet* alphabet = nullptr);
  /// The label that `next` last stepped over, until the value or bracket after it is taken.
  [[nodiscard]] const Label& label() const { return state_.label; }
  /// Until the first value is taken, the heading before it if that may as well be its label, as in `piles:`.
  [[nodiscard]] const Label& caption() const { return state_.caption; }
  /// Whether what `next` found goes on from the last value: on its line, or after a comma.
  [[nodiscard]] bool continues_line() const { return !state_.gap.ends_line || state_.gap.commas == 1; }
  /// Whether it follows an opening quote, in a game that reads words.
  [[nodiscard]] bool is_in_quotes() const { return state_.quote.has_value(); }
  /// Throws if what `next` found is part of a number such as `1,500`, whose first digits were the last value.
  void refuse_rest_of_number() const;

  /// Takes the value that `next` found. One that is longer than `longest` bytes is cut, but stays longer.
  std::string_view take_value(const Alphabet* alphabet = nullptr, std::size_t longest = kLongestToken);
  /// Takes the bracket that `next` found.
  void take_bracket();
  /// Steps over clean text that somebody else has read.
  void take_clean(const Stride& stride) {
    cursor_.advance(stride);
    state_.value_end = place().offset;
    state_.after_digit = true;
  }

  /// Whether the bracket that `next` found, and any that it starts with, lead straight to a closing one.
  bool opens_empty_list();

  /// Whether a value was just taken, and no check on the text after it is pending.
  [[nodiscard]] bool allows_clean_text() const {
    return state_.scopes.size() == 1 && state_.value_end == cursor_.place().offset &&
           !state_.scopes[0].doubtful_comma && !columns_;
  }

  [[nodiscard]] Cursor& cursor() { return cursor_; }
  [[nodiscard]] const Place& place() const { return cursor_.place(); }
  [[nodiscard]] std::size_t depth() const { return state_.scopes.size() - 1; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] const std::string& first_heading() const { return first_heading_; }

  /// Errors name this case. 0 is none.
  void set_case(std::uint64_t number) { case_ = number; }
  [[nodiscard]] Error error(const Place& place, std::string_view cause, Advice advice = {}) const;

 private:
  friend class Lookahead;

  // A line, or a bracketed list: the stretch in which `1,500` is judged by the other separators.
  struct Scope {
    char bracket = 0;
    Place opened;
    bool has_value = false;
    bool has_commas = false;
    bool has_other_separators = false;  // other than a bare comma
    std::optional<Place> doubtful_comma;
    std::optional<Place> doubtful_space;
  };
  // What stands between two values.
  struct Gap {
    std::size_t characters = 0;
    std::size_t commas = 0;    // or semicolons
    std::uint64_t spaces = 0;  // at its end
    bool ends_line = false;
    Character first;
    Place place;
  };
  struct State {
    std::vector<Scope> scopes{1};
    Gap gap;
    Label label;
    Label caption;
    std::optional<Place> quote;  // that is open, in a game that reads words
    bool before_data = true;
    bool after_digit = false;
    std::optional<std::uint64_t> value_end;
    std::string joiner;               // the comma or no-break space in the last run of numbers
    std::uint64_t joined_offset = 0;  // where that run goes on
    std::uint64_t grouped_end = 0;    // the offset at which the last number such as `1,500` ends
  };

  [[nodiscard]] Character character_at(std::string_view text, const Alphabet* alphabet) const;
  void follow_quotes(Character character, std::string_view text);
  bool skip_heading(const Alphabet* alphabet);
  bool skip_label(const Alphabet* alphabet);
  void refuse_unused_label() const;
  void skip_separator(Character character);
  void skip_comment();
  void skip_control_z();
  bool skip_remark();
  void refuse_between_columns(std::string_view found) const;
  void look_for_groups(std::size_t length, Character after);
  void judge_gap(std::string_view value);
  [[nodiscard]] Error thousands_separator(const Place& place) const;
  Next end_of_input();
  [[nodiscard]] Error binary_data();

  Cursor cursor_;
  Vocabulary vocabulary_;
  State state_;
  std::string first_heading_;
  std::optional<TwoColumns> columns_;
  bool looks_like_columns_ = false;  // though without their heading
  std::uint64_t case_ = 0;
};

}  // namespace whowins::input
