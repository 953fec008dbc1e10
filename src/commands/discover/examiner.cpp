#include "commands/discover/examiner.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "commands/discover/survey.hpp"

namespace whowins::commands::discover {
namespace {

using oracle::Sample;

// The case has been searched before, but perhaps only for its sign.
constexpr UInt kStepsForASecondSearch = 300'000;

// Such a number may not fit a cell, and would then count as a word.
bool has_a_long_number(std::string_view text) {
  constexpr int kDigits = 10;
  return !std::ranges::search_n(text, kDigits, true, {}, is_digit).empty();
}

// Whether the question is for the value itself, or for its negative.
bool asks_for(const Question& question, const AnswerForm& value) {
  if (question.size() != 1 || question[0].numbers.size() != 1) return false;
  const auto is_alike = [&](std::size_t row) {
    return magnitude(question[0].numbers[0][row]) == magnitude(value.numbers[0][row]);
  };
  return std::ranges::all_of(value.rows.list(), is_alike);
}

}  // namespace

Examiner::Examiner(const lang::Program& program, const SourceSet& sources, oracle::Testbed& testbed,
                   std::span<const Sample> solved)
    : sources_(sources),
      testbed_(testbed),
      value_gives_answer_(program.answer == nullptr
                              ? !program.unit_values
                              : sources.view == View::position && answer_follows_from_value(program)) {
  if (testbed.traits().numbers_its_cases && sources.view != View::part) find_case_label(solved);
}

// All solved inputs are first cases. So some are answered again as a far later case, to see where the number goes.
void Examiner::find_case_label(std::span<const Sample> solved) {
  constexpr std::size_t kTries = 64;
  constexpr UInt kLateCase = 918'273;

  for (std::size_t k = 0; k < kTries && texts_can_be_learnt_; ++k) {
    const Sample& sample = solved[k * solved.size() / kTries];
    game::Case later = sample.input.entered;
    later.number = kLateCase;
    const std::optional<game::Answer> answer =
        within_steps(testbed_.meter(), kStepsForASecondSearch, [&] { return testbed_.search().answer(later); });
    if (!answer) continue;

    if (!label_) label_ = {answer->text.substr(0, answer->text.find(concat(kLateCase)))};
    const std::string_view text = sample.right.text;
    texts_can_be_learnt_ = text.starts_with(label_->before + '1') &&
                           answer->text == concat(label_->before, kLateCase, text.substr(label_->before.size() + 1));
  }
  texts_can_be_learnt_ &= label_.has_value();
}

std::vector<Facts> Examiner::facts_of(const Sample& sample) {
  const game::Case& entered = sample.input.entered;
  search::Search& search = testbed_.search();
  if (sources_.view == View::part) {
    const std::optional<std::vector<Int>> values = within_steps(testbed_.meter(), oracle::kStepsForAClaim, [&] {
      search.enter(entered);
      return search.part_values(entered.first);
    });
    std::vector<Facts> facts;
    for (const Int value : values.value_or(std::vector<Int>())) facts.push_back({.value = static_cast<Cell>(value)});
    return facts;
  }

  if (has_a_long_number(sample.right.text)) return {};
  Facts facts{sample.right.text, entered.first.mover, std::nullopt};
  if (!value_gives_answer_) return {facts};

  std::optional<Int> value;
  try {
    value = within_steps(testbed_.meter(), kStepsForASecondSearch, [&] {
      search.enter(entered);
      return search.value(entered.first);
    });
  } catch (const Error& error) {
    // The search for an exact value tries moves that the one for the sign could skip.
    if (error.kind() != ErrorKind::rules) throw;
  }
  if (value && fits_a_cell(*value)) facts.value = static_cast<Cell>(*value);
  return {facts};
}

std::vector<Question> Examiner::questions(std::span<const Facts* const, kRows> rows) const {
  if (sources_.view == View::part) return {for_value(rows)};

  std::vector<Question> questions;
  if (!testbed_.traits().has_answer) {
    questions.push_back(for_winner(rows));
  } else if (texts_can_be_learnt_) {
    std::array<std::string_view, kRows> texts;
    std::ranges::transform(rows, texts.begin(), [](const Facts* facts) { return std::string_view(facts->text); });
    if (std::optional<Question> question = question_for_texts(texts, label_)) questions.push_back(std::move(*question));
  }

  // The values of too few rows would fit by luck.
  const Question value = for_value(rows);
  if (2 * value[0].rows.size() > kRows && (questions.empty() || !asks_for(questions[0], value[0])))
    questions.push_back(value);
  return questions;
}

// Two winners may share a word, and then they are one outcome. Where either player may start a game that treats both
// alike, what matters is whether the mover wins.
Question Examiner::for_winner(std::span<const Facts* const, kRows> rows) const {
  const game::Words& words = testbed_.traits().words;
  const auto bob_starts = [](const Facts* facts) { return facts->mover != game::kAlice; };
  const bool is_for_mover = testbed_.traits().symmetric && std::ranges::any_of(rows, bob_starts);

  Column choices{};
  std::ranges::transform(rows, choices.begin(), [&](const Facts* facts) {
    if (facts->text != words.alice && facts->text != words.bob) return 2;
    return (facts->text == words.alice) == (is_for_mover && bob_starts(facts)) ? 1 : 0;
  });
  using Names = std::array<std::string, 3>;
  return choice_among(is_for_mover ? Names{"turn()", "-turn()", "DRAW"} : Names{"ALICE", "BOB", "DRAW"}, choices);
}

// Without `answer`, a claim may return any number whose sign is the winner.
Question Examiner::for_value(std::span<const Facts* const, kRows> rows) const {
  AnswerForm form{{"", ""}, {}, {Column{}}};
  if (testbed_.traits().has_answer)
    form.around = {"answer(", concat(", ", joined(sources_.draft.parameters(), ", "), ')')};
  for (std::size_t row = 0; row < kRows; ++row) {
    if (!rows[row]->value) continue;
    form.rows.add(row);
    form.numbers[0][row] = *rows[row]->value;
  }
  return {form};
}

}  // namespace whowins::commands::discover
