// HackerRank prints a sample in two columns: the input under `STDIN`, and what it means under `Function`.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace whowins::input {

/// Finds where the remarks start in each line of such a sample.
class TwoColumns {
 public:
  /// Returns nothing unless this line is the heading of the two columns.
  static std::optional<TwoColumns> from_heading(std::string_view line);

  /// This is false if pasting has squeezed the space between the columns, so that they cannot be told apart.
  [[nodiscard]] bool are_apart() const { return are_apart_; }
  /// Says whether this is the line of dashes under the heading.
  static bool is_rule(std::string_view line);

  /// Says whether `text` starts the remark of its line. It stands at `column`, after `spaces` of white space, of which
  /// a tab counts as `kSpacesInTab`. Remarks often start a little early, which shows only where letters cannot be data.
  [[nodiscard]] bool starts_remark(std::string_view text, std::uint64_t column, std::uint64_t spaces,
                                   bool letters_are_data) const;

  /// A tab always parts the columns, so it counts as more spaces than a line has.
  static constexpr std::uint64_t kSpacesInTab = 1 << 20;

 private:
  TwoColumns(std::uint64_t second_column, bool are_apart) : second_column_(second_column), are_apart_(are_apart) {}

  std::uint64_t second_column_;
  bool are_apart_;
};

}  // namespace whowins::input
