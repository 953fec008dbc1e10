#include "commands/discover/training_set.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace whowins::discover {
namespace {

using analysis::Sample;

// Columns have 32 bits, and products of measures should fit too.
constexpr UInt kLargestMeasure = 1'000'000'000;
constexpr UInt kComfortable = 3000;

std::optional<Int> as_number(std::string_view text) {
  Int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::to_string(number) == text ? std::optional(number) : std::nullopt;
}

void collect_letters(const Value& datum, std::set<char>& letters) {
  letters.insert(datum.text.begin(), datum.text.end());
  for (const Value& item : datum.items) collect_letters(item, letters);
}

std::string letters_in(analysis::Oracle& judge, std::span<const Sample> solved) {
  std::set<char> letters;
  for (std::size_t k = 0; k < solved.size(); k += 1 + k / 50) {
    collect_letters(judge.worker().rules->show(solved[k].input.entered.first.bytes), letters);
    // Words may also be constants of the case, which only the input shows.
    for (const std::string_view line : split(solved[k].input.text, '\n')) {
      if (solved[k].input.has_letters && line.find(' ') == std::string_view::npos &&
          (!as_number(line) || line.size() > 3))
        letters.insert(line.begin(), line.end());
    }
  }
  return {letters.begin(), letters.end()};
}

bool answer_uses(const lang::Program& program, lang::Builtin builtin) {
  bool found = false;
  if (program.answer == nullptr) return found;
  for (const lang::Function* function : program.reachable_from(*program.answer)) {
    walk(function->body, [&](const lang::Expr& expr) { found |= expr.is(builtin); });
  }
  return found;
}

}  // namespace

TrainingSet::TrainingSet(const lang::Program& program, const Extender& extend, analysis::Oracle& judge,
                         std::span<const Sample> solved, bool of_parts, UInt seed)
    : judge_(judge),
      vocabulary_(vocabulary_of(program, letters_in(judge, solved), of_parts)),
      probe_(program, vocabulary_, extend, judge.worker().meter),
      rng_(seed) {
  relative_to_mover_ =
      std::ranges::any_of(solved,
                          [](const Sample& sample) { return sample.input.entered.first.mover != game::kAlice; }) &&
      judge.traits().symmetric;
  answers_are_numbers_ = judge.traits().has_answer && std::ranges::all_of(solved, [](const Sample& sample) {
                           return as_number(sample.right.text).has_value();
                         });
  // A text with the number of its case cannot be learnt from first cases. The winner can, and `answer` then words it.
  const bool is_numbered = answer_uses(program, lang::Builtin::case_number);
  through_answer_ = judge.traits().has_answer && judge.traits().unit_values && (is_numbered || !answers_are_numbers_) &&
                    !answer_uses(program, lang::Builtin::value_of);
  if (is_numbered && !through_answer_) return;
  // Every outcome in turn, and within each every size, since the solved inputs are mostly tiny and of one outcome.
  std::map<std::string_view, std::map<std::pair<int, int>, std::vector<const Sample*>>> kinds;
  for (const Sample& sample : solved) {
    const auto scale = [](UInt size) { return static_cast<int>(std::bit_width(size)); };
    if (sample.input.magnitude > kComfortable && !kinds.empty()) continue;
    kinds[judge.traits().has_answer ? std::string_view() : sample.right.text]
         [{scale(sample.input.length * sample.input.length), scale(sample.input.magnitude)}]
             .push_back(&sample);
  }
  std::vector<std::vector<const std::vector<const Sample*>*>> outcomes;
  for (const auto& [text, sizes] : kinds) {
    outcomes.emplace_back();
    for (const auto& [size, samples] : sizes) outcomes.back().push_back(&samples);
  }
  for (std::size_t k = 0; k < 4 * kRows && examples_.size() < kRows && !judge.is_late(); ++k)
    add(*rng_.among(*rng_.among(outcomes[k % outcomes.size()])), false);
  rng_.shuffle(examples_);
}

std::optional<std::vector<Int>> TrainingSet::values_of(const Sample& sample) {
  const game::Case& entered = sample.input.entered;
  if (vocabulary_.loop_over_parts.empty()) {
    if (through_answer_) return std::vector{static_cast<Int>(sample.right.winner.value_or(Winner::draw))};
    if (answers_are_numbers_) return std::vector{as_number(sample.right.text).value_or(kIntMax)};
    if (judge_.traits().has_answer)
      return std::vector<Int>{codes_.try_emplace(sample.right.text, codes_.size()).first->second};
    // Two winners may share a word, and then they are one outcome.
    const game::Words& words = judge_.traits().words;
    const Int winner = sample.right.text == words.alice ? 1 : sample.right.text == words.bob ? -1 : 0;
    return std::vector{relative_to_mover_ ? winner * entered.first.mover : winner};
  }
  search::Search& search = *judge_.worker().search;
  return within_steps(judge_.worker().meter, analysis::kStepsForAClaim, [&] {
    search.enter(entered);
    return search.part_values(entered.first);
  });
}

bool TrainingSet::add(const Sample& sample, bool is_counterexample) {
  constexpr std::size_t kMostPartsOfOne = 8;
  const std::optional<std::vector<Int>> measures = probe_.measure(sample.input.entered);
  const std::optional<std::vector<Int>> values = values_of(sample);
  const std::size_t width = vocabulary_.measures.size();
  if (!measures || !values || measures->size() != width * values->size()) return false;
  bool has_learnt = false;
  for (std::size_t k = 0; k < std::min(values->size(), is_counterexample ? kMostPartsOfOne : 2); ++k) {
    const std::span<const Int> row = std::span(*measures).subspan(k * width, width);
    const auto is_large = [](Int value) { return magnitude(value) > kLargestMeasure; };
    if (is_large((*values)[k]) || std::ranges::any_of(row, is_large)) continue;
    Example example{{row.begin(), row.end()}, static_cast<std::int32_t>((*values)[k]), is_counterexample};
    const auto known = std::ranges::find(examples_, example.measures, &Example::measures);
    if (known != examples_.end() && known->value == example.value) continue;
    has_learnt = true;
    Example* replaced = examples_.size() < kRows ? &examples_.emplace_back() : &rng_.among(examples_);
    for (int tries = 0; tries < 8 && replaced->is_counterexample; ++tries) replaced = &rng_.among(examples_);
    *replaced = std::move(example);
  }
  return has_learnt;
}

std::optional<Formula> TrainingSet::fit(int stage, int limit) {
  if (examples_.empty()) return std::nullopt;
  std::vector<std::optional<Column>> measured(vocabulary_.measures.size());
  Target target;
  for (std::size_t k = 0; k < measured.size(); ++k) {
    if (probe_.is_dropped(k)) continue;
    Column& column = measured[k].emplace();
    for (std::size_t row = 0; row < kRows; ++row) column[row] = examples_[row % examples_.size()].measures[k];
  }
  for (std::size_t row = 0; row < kRows; ++row) target.values[row] = examples_[row % examples_.size()].value;
  for (const auto& [text, code] : codes_) target.names[code] = game::repr({.kind = Value::Kind::text, .text = text});
  if (!judge_.traits().has_answer && vocabulary_.loop_over_parts.empty()) {
    target.names = {
        {1, relative_to_mover_ ? "turn()" : "ALICE"}, {-1, relative_to_mover_ ? "-turn()" : "BOB"}, {0, "DRAW"}};
  }
  if (through_answer_) {
    for (const auto& [value, name] : {std::pair{1, "ALICE"}, {-1, "BOB"}, {0, "DRAW"}}) {
      target.names[value] = concat("answer(", name, ", ", joined(vocabulary_.parameters, ", "), ')');
    }
  }
  return discover::fit(vocabulary_, measured, target, stage, limit, judge_.worker().meter);
}

}  // namespace whowins::discover
