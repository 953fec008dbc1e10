#pragma once

#include "game/rules.hpp"
#include "input/cases.hpp"

namespace whowins::game {

/// Reads the cases of a text through the rules' own `start`.
class TextFeed final : Feed {
 public:
  TextFeed(Rules& rules, std::unique_ptr<input::Source> source, Cases cases, Budget& budget);

  /// Reads the next case. False after the last, once the input is known to end there.
  bool next(Case& read);

 private:
  // Where cases run until the end, the first read of a case found that end.
  struct EndOfCases {};

  Int number(const Field& field, Bounds bounds) override;
  void list(const Field& field, Word length, Bounds bounds, bool distinct, Numbers& values) override;
  std::string word(const Field& field, std::string_view letters, Bounds length) override;
  std::size_t choice(const Field& field, std::span<const std::string> words) override;
  void edges(const Field& field, Int vertices, Word count, bool tree, Numbers& ends) override;
  void note(Layout layout) override;

  input::Next approach(const Field& field, const input::Alphabet* alphabet);
  void check_label(const Field& field);
  std::optional<Int> supplied_length(const Field& field, Bounds bounds);
  void refuse_early_list(std::string_view kind, const Field& field);
  void refuse_shared_bracket();
  void refuse_surplus_words();

  Rules& rules_;
  input::Reader reader_;
  input::CaseSequence cases_;
  bool may_end_ = false;
  std::optional<std::uint64_t> supplier_;  // the offset of the bracket that last supplied a length
  bool awaits_list_ = false;               // no list or loop has begun since
  std::optional<input::Alphabet> last_alphabet_;
};

}  // namespace whowins::game
