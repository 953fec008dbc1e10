// The rules by which every game reads a pasted example: which label names what, which sizes may be left out, and how
// brackets may group the values. The formulas and rule files both read through here.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/cases.hpp"
#include "input/labelled_run.hpp"
#include "input/labels.hpp"
#include "input/list.hpp"
#include "input/nesting.hpp"

namespace whowins::input {

/// Gives a game the fields of each case: `while (reader.next_case()) read_the_fields();`.
class CaseReader {
 public:
  /// The arguments after the first are those of `CaseSequence`.
  CaseReader(Reader& reader, CaseFormat usual, Cases asked, std::optional<unsigned> header_values,
             CaseCount allowed = {})
      : reader_(reader), cases_(reader, usual, asked, header_values, allowed), labelled_(reader) {}

  /// Checks what is left of the last case and starts the next. After the last, checks that the input ends.
  bool next_case();
  /// Where cases run until the end, says whether this is the end. `alphabet` is that of the first value of a case.
  bool ends_here(const Alphabet* alphabet);
  /// Throws unless the input ends here.
  void expect_end();

  /// This is the fast path of `number` and `size`, which spares a judge's file the wording of errors. Where it
  /// returns nothing, it has taken nothing.
  std::optional<Int> plain_number(const Field& field, Int lo, Int hi) {
    const std::span<const Int> plain = plain_values();
    if (plain.empty() || plain[0] < lo || plain[0] > hi) return std::nullopt;
    if (field.extent != nullptr && plain.size() <= field.extent->numbers_between.size()) return std::nullopt;
    take_plain_values(1);
    return plain[0];
  }

  /// Reads a number that must be written.
  Int number(const Field& field, const Wanted& wanted) {
    const std::optional<Int> plain = plain_number({}, wanted.lo, wanted.hi);
    return plain ? *plain : read_pasted_number(field, wanted);
  }

  /// Reads a number that, if the field has an extent, may also be left out. It is then counted ahead.
  Int size(const Field& field, const Wanted& wanted);

  /// Reads the length of the next list without counting ahead, and returns nothing if it is left out.
  std::optional<std::uint64_t> length(const Field& field, const Wanted& wanted) {
    if (const std::optional<Int> plain = plain_number(field, wanted.lo, wanted.hi)) return *plain;
    if (is_left_out(field)) return std::nullopt;
    return number(field, wanted);
  }

  /// Reads a list into an empty sink, and returns its length.
  template <Sink S>
  std::uint64_t list(const Field& field, std::optional<std::uint64_t> length, const Wanted& element, S& sink) {
    if (length > 0 && !plain_values().empty()) {
      take_plain_values(0);
      return ListReader(reader_, length, element).read_into(sink);
    }

    begin_repetition();
    const std::uint64_t count = length == 0 ? 0 : open_list(field, length, element).read_into(sink);
    close_list(field, count, length.has_value());
    return count;
  }

  /// Reads a word of any letters. It is cut if longer than `longest`, but stays longer.
  std::string word(const Field& field, std::string_view what, const Alphabet& alphabet, std::size_t shortest,
                   std::size_t longest);

  /// The values between these calls are those of a loop, and `next_item` starts each of its passes.
  void begin_repetition();
  void next_item() { nesting_.next_item(); }
  void end_repetition();

  /// Returns the clean numbers ahead, unless something pasted in this case has yet to be checked. A game may answer
  /// whole cases from them, and then takes their values and skips those cases.
  std::span<const Int> plain_values() { return is_plain_ ? reader_.clean_values() : std::span<const Int>(); }
  void take_plain_values(std::size_t count) {
    reader_.take_clean_values(count);
    nesting_.add_plain();
    empty_lists_ = 0;
  }

  [[nodiscard]] CaseSequence& cases() { return cases_; }
  [[nodiscard]] Reader& reader() { return reader_; }

 private:
  struct LeftOutSize {
    std::string_view name;
    Int value = 0;
  };
  /// The only number between a size that seems to be left out and its list.
  struct LoneNumber {
    Int value = 0;
    Place place;
  };

  // These lead from one value to the next, and are in case_reader.cpp.
  Next pass_closing_brackets(const Alphabet* alphabet);
  void open_bracket();
  void pass_labelled_number();
  void check_label(const Field& field, Next found);
  void check_before_value(const Field& field, bool has_opened, bool is_word);
  void refuse_columns(const Field& field);
  void refuse_list(const Field& field, const Wanted& wanted);
  std::optional<Place> go_to_first_value(const Field& field, const Alphabet* alphabet);
  bool fetch_labelled_number(const Field& field, Next found);
  Int read_pasted_number(const Field& field, const Wanted& wanted);
  ListReader open_list(const Field& field, std::optional<std::uint64_t> length, const Wanted& element);
  void close_list(const Field& field, std::uint64_t count, bool had_length);

  // These let brackets stand in for sizes, and are in left_out_sizes.cpp.
  bool is_left_out(const Field& field);
  bool list_comes_first(const Field& field);
  void accept_left_out_size(Int size);
  const LeftOutSize* size_named_ahead();
  void finish_case();

  Reader& reader_;
  CaseSequence cases_;
  Nesting nesting_;

  // These belong to the current case. It is plain for as long as it looks like a judge's file, and they are then empty.
  bool is_plain_ = true;
  LabelledNumbers labelled_;
  LabelledRun run_;
  std::vector<LeftOutSize> left_out_;

  // The reader awaits a list from where a size is left out until the next list begins.
  bool awaits_list_ = false;
  std::string_view last_left_out_name_;
  std::optional<LoneNumber> lone_number_;

  // A list without values may be written as `[]` or not at all. Which it is shows only at the next read, as that knows
  // whether a bracket may be a letter.
  std::size_t empty_lists_ = 0;
  bool has_ended_empty_ = false;

  // This is the label of the last item of the current loop whose bracket had one.
  std::string item_label_;

  // These describe the last word that was read. Its ordinal counts all values from 1.
  Alphabet last_word_alphabet_;
  std::uint64_t last_word_ordinal_ = 0;
};

}  // namespace whowins::input
