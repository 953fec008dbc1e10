#include "commands/discover/question.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "commands/discover/draft.hpp"
#include "commands/discover/trees.hpp"

namespace whowins::commands::discover {
namespace {

// An answer with more numbers is a list, whose items no formula gives one by one.
constexpr std::size_t kMostNumbers = 4;

// A text as its numbers, and the words before each and after the last.
struct SplitText {
  std::vector<std::string> words{""};
  std::vector<Cell> numbers;
};

// An answer is the text that a judge compares, whatever the rules made it from. So a part of it counts as a number
// exactly when it is spelt as one, and stands apart from any word.
SplitText split_at_numbers(std::string_view text) {
  SplitText split;
  for (std::size_t at = 0; at < text.size();) {
    Cell number = 0;
    std::from_chars(text.data() + at, text.data() + text.size(), number);
    const std::string spelling = std::to_string(number);
    const std::size_t end = at + spelling.size();

    if (text.substr(at).starts_with(spelling) && (at == 0 || !is_name_character(text[at - 1])) &&
        (end == text.size() || !is_name_character(text[end]))) {
      split.numbers.push_back(number);
      split.words.emplace_back();
      at = end;
    } else {
      split.words.back() += text[at++];
    }
  }
  return split;
}

// A number that is always the same becomes a part of the words around it.
void spell_out_fixed_numbers(AnswerForm& form) {
  const std::size_t first_row = form.rows.list().front();
  for (std::size_t k = form.numbers.size(); k-- > 0;) {
    const Cell number = form.numbers[k][first_row];
    if (!rows_where_equal(form.numbers[k], constant_column(number)).includes(form.rows)) continue;

    form.around[k] += concat(number, form.around[k + 1]);
    form.around.erase(form.around.begin() + static_cast<std::ptrdiff_t>(k) + 1);
    form.numbers.erase(form.numbers.begin() + static_cast<std::ptrdiff_t>(k));
  }
}

// The inside of an f-string in single quotes.
std::string escaped_for_format(std::string_view words) {
  std::string text;
  for (const char c : words) {
    if (c == '{' || c == '}') text += c;
    if (c == '\'' || c == '\\' || c == '\n') text += '\\';
    text += c == '\n' ? 'n' : c;
  }
  return text;
}

// The code around the numbers: that of a string, a number, a tuple or an f-string.
std::vector<std::string> code_around(std::vector<std::string> words, const std::optional<CaseLabel>& label) {
  if (!label && words.size() == 1) return {string_literal(words[0])};

  const std::span<std::string> between = std::span(words).subspan(1, std::max<std::size_t>(words.size(), 2) - 2);
  if (!label && words.front().empty() && words.back().empty() &&
      std::ranges::count(between, " ") == std::ssize(between)) {
    std::ranges::fill(between, ", ");
    return words;
  }

  for (std::size_t k = 0; k < words.size(); ++k)
    words[k] = concat(k > 0 ? "}" : "", escaped_for_format(words[k]), k + 1 < words.size() ? "{" : "'");
  words[0].insert(0, label ? concat("f'", escaped_for_format(label->before), "{case_number()}") : "f'");
  return words;
}

}  // namespace

Question choice_among(std::span<const std::string> expressions, const Column& choices) {
  Question question;
  for (Cell index = 0; const std::string& expression : expressions) {
    const Rows rows = rows_where_equal(choices, constant_column(index++));
    if (!rows.empty()) question.push_back({{expression}, rows});
  }
  return question;
}

std::optional<Question> question_for_texts(std::span<const std::string_view, kRows> texts,
                                           const std::optional<CaseLabel>& label) {
  const std::string start = label ? label->before + '1' : "";
  Question question;
  for (std::size_t row = 0; row < kRows; ++row) {
    if (!texts[row].starts_with(start)) return std::nullopt;
    SplitText split = split_at_numbers(texts[row].substr(start.size()));
    if (split.numbers.size() > kMostNumbers) return std::nullopt;

    auto form = std::ranges::find(question, split.words, &AnswerForm::around);
    if (form == question.end()) {
      if (question.size() == kMostLeaves) return std::nullopt;
      form = question.insert(form, {split.words, {}, std::vector<Column>(split.numbers.size())});
    }
    form->rows.add(row);
    for (std::size_t k = 0; k < split.numbers.size(); ++k) form->numbers[k][row] = split.numbers[k];
  }

  for (AnswerForm& form : question) {
    if (std::ranges::any_of(joined(form.around, ""), is_letter)) spell_out_fixed_numbers(form);
    form.around = code_around(std::move(form.around), label);
  }
  return question;
}

}  // namespace whowins::commands::discover
