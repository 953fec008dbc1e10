// What a formula must give on each row.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "commands/discover/columns.hpp"

namespace whowins::commands::discover {

/// One form of answer: an expression with gaps for numbers, each of which is fitted on its own.
struct AnswerForm {
  /// The code before each gap, and after the last.
  std::vector<std::string> around;
  /// The rows whose answer has this form.
  Rows rows = {};                    // NOLINT(*-redundant-member-init): it lets an initialiser leave this out
  std::vector<Column> numbers = {};  // NOLINT(*-redundant-member-init): likewise

  [[nodiscard]] bool is_a_bare_number() const { return around == std::vector<std::string>(2); }
};

/// No row has two of these forms. A row that has none may get any answer.
using Question = std::vector<AnswerForm>;

/// Asks for one of these expressions on each row: the one that `choices` names by its index, if that is in range.
Question choice_among(std::span<const std::string> expressions, const Column& choices);

/// The start that all answers share where they number their cases, as `Case #1` does.
struct CaseLabel {
  /// What stands before the number.
  std::string before;
};

/// Asks for these texts, which are the answers of first cases. Gives nothing if they have too many forms or numbers.
std::optional<Question> question_for_texts(std::span<const std::string_view, kRows> texts,
                                           const std::optional<CaseLabel>& label);

}  // namespace whowins::commands::discover
