#include "commands/discover/training_set.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <set>

#include "base/text.hpp"

namespace whowins::commands::discover {
namespace {

using oracle::Sample;

// An answer is the text that a judge compares, whatever the rules made it from. So it counts as a number exactly when
// it is spelt as one.
std::optional<Int> as_number(std::string_view text) {
  Int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::to_string(number) == text ? std::optional(number) : std::nullopt;
}

void collect_letters(const Value& value, std::set<char>& letters) {
  letters.insert(value.text.begin(), value.text.end());
  for (const Value& item : value.items) collect_letters(item, letters);
}

// The letters that the strings of the solved inputs use.
std::string letters_in(oracle::Testbed& testbed, std::span<const Sample> solved) {
  // The stride grows by one for every so many inputs, so that a few hundred are looked at, most of them early ones.
  constexpr std::size_t kThinning = 50;

  std::set<char> letters;
  for (std::size_t k = 0; k < solved.size(); k += 1 + k / kThinning) {
    const inputs::MadeInput& input = solved[k].input;
    collect_letters(testbed.search().rules().show(input.entered.first.bytes), letters);

    // Words may also be constants of the case, which only the input shows.
    for (std::size_t code = 0; code < input.letters.size(); ++code) {
      if (input.letters[code]) letters.insert(static_cast<char>(code));
    }
  }
  return {letters.begin(), letters.end()};
}

bool answer_uses(const lang::Program& program, ir::Primitive builtin) {
  return program.answer != nullptr && program.reaches(*program.answer, builtin);
}

// Two winners may share a word, and then they are one outcome.
Winner first_winner_with_word(std::string_view word, const game::Words& words) {
  if (word == words.alice) return Winner::alice;
  return word == words.bob ? Winner::bob : Winner::draw;
}

Target::Names winner_names(std::string alice, std::string bob, std::string draw) {
  return {{static_cast<std::int32_t>(Winner::alice), std::move(alice)},
          {static_cast<std::int32_t>(Winner::bob), std::move(bob)},
          {static_cast<std::int32_t>(Winner::draw), std::move(draw)}};
}

}  // namespace

TrainingSet::TrainingSet(const lang::Program& program, oracle::Testbed& testbed, std::span<const Sample> solved,
                         Unit unit, UInt seed)
    : testbed_(testbed),
      measures_(measures_of(program, letters_in(testbed, solved), unit)),
      measurer_(program, measures_, testbed.meter()),
      goal_(goal_for(program, testbed.traits(), solved, unit)),
      rng_(seed) {
  if (goal_ != Goal::nothing) add_varied(solved);
}

TrainingSet::Goal TrainingSet::goal_for(const lang::Program& program, const game::Traits& traits,
                                        std::span<const Sample> solved, Unit unit) {
  if (unit == Unit::part) return Goal::grundy_value;

  if (!traits.has_answer) {
    const auto bob_starts = [](const Sample& sample) { return sample.input.entered.first.mover != game::kAlice; };
    return traits.symmetric && std::ranges::any_of(solved, bob_starts) ? Goal::winner_from_mover : Goal::winner;
  }

  // A text with the number of its case cannot be learnt from first cases. The winner can, and `answer` then words it.
  const bool is_numbered = answer_uses(program, ir::Primitive::case_number);
  const bool follows_from_winner = traits.unit_values && !answer_uses(program, ir::Primitive::value_of);
  if (is_numbered) return follows_from_winner ? Goal::winner_for_answer : Goal::nothing;

  const auto has_number = [](const Sample& sample) { return as_number(sample.right.text).has_value(); };
  if (std::ranges::all_of(solved, has_number)) return Goal::number;
  return follows_from_winner ? Goal::winner_for_answer : Goal::text;
}

// The solved inputs are mostly tiny and of one outcome. So this takes every outcome in turn, and within it gives every
// size the same chance.
void TrainingSet::add_varied(std::span<const Sample> solved) {
  // A product of a few numbers up to this still fits a column. Larger ones would rule out the terms that have one.
  constexpr UInt kComfortableMagnitude = 3000;
  // Many draws repeat an example, so there are several for each row.
  constexpr std::size_t kMostDraws = 4 * kRows;

  using SizeClass = std::pair<UInt, UInt>;
  using Group = std::vector<const Sample*>;
  std::map<std::string_view, std::map<SizeClass, Group>> by_outcome;
  for (const Sample& sample : solved) {
    const inputs::MadeInput& input = sample.input;
    if (input.magnitude > kComfortableMagnitude && !by_outcome.empty()) continue;

    // Answers may all differ, so they count as one outcome. Lengths get two classes for each power of two.
    const std::string_view outcome = testbed_.traits().has_answer ? std::string_view() : sample.right.text;
    const SizeClass size(std::bit_width(input.length * input.length), std::bit_width(input.magnitude));
    by_outcome[outcome][size].push_back(&sample);
  }

  std::vector<std::vector<Group>> outcomes;
  for (auto& [outcome, by_size] : by_outcome) {
    std::vector<Group>& groups = outcomes.emplace_back();
    for (auto& [size, group] : by_size) groups.push_back(std::move(group));
  }

  for (std::size_t k = 0; k < kMostDraws && examples_.size() < kRows && !testbed_.is_late(); ++k) {
    const Group& group = rng_.among(outcomes[k % outcomes.size()]);
    add(*rng_.among(group), false);
  }
  rng_.shuffle(examples_);
}

// What a formula must give for the sample: one value, or one for each part.
std::optional<std::vector<Int>> TrainingSet::values_of(const Sample& sample) {
  const game::Case& entered = sample.input.entered;
  const std::string& answer = sample.right.text;
  const auto winner = static_cast<Int>(first_winner_with_word(answer, testbed_.traits().words));

  switch (goal_) {
    case Goal::nothing: break;
    case Goal::winner: return std::vector{winner};
    case Goal::winner_from_mover: return std::vector{winner * entered.first.mover};
    case Goal::winner_for_answer: return std::vector{static_cast<Int>(sample.right.winner.value_or(Winner::draw))};
    case Goal::number:
      if (const std::optional<Int> number = as_number(answer)) return std::vector{*number};
      break;
    case Goal::text: {
      const auto next = static_cast<std::int32_t>(text_numbers_.size());
      return std::vector<Int>{text_numbers_.try_emplace(answer, next).first->second};
    }
    case Goal::grundy_value:
      return within_steps(testbed_.meter(), oracle::kStepsForAClaim, [&] {
        testbed_.search().enter(entered);
        return testbed_.search().part_values(entered.first);
      });
  }
  return std::nullopt;
}

bool TrainingSet::add(const Sample& sample, bool is_counterexample) {
  // One input must not fill the set with its parts. A counterexample gives more, as any of them may be the wrong one.
  constexpr std::size_t kUsualParts = 2;
  constexpr std::size_t kPartsOfACounterexample = 8;
  // Columns have 32 bits, and the sum of two measures should fit too.
  constexpr UInt kLargestValue = 1'000'000'000;

  const std::optional<std::vector<Measurer::Row>> rows = measurer_.measure(sample.input.entered);
  const std::optional<std::vector<Int>> values = values_of(sample);
  if (!rows || !values || rows->size() != values->size()) return false;

  const auto is_large = [](Int value) { return magnitude(value) > kLargestValue; };
  const std::size_t count = std::min(rows->size(), is_counterexample ? kPartsOfACounterexample : kUsualParts);
  bool has_learnt = false;
  for (std::size_t k = 0; k < count; ++k) {
    const Measurer::Row& row = (*rows)[k];
    if (is_large((*values)[k]) || std::ranges::any_of(row, is_large)) continue;

    Example example{{row.begin(), row.end()}, static_cast<std::int32_t>((*values)[k]), is_counterexample};
    const auto known = std::ranges::find(examples_, example.measures, &Example::measures);
    if (known != examples_.end() && known->value == example.value) continue;
    keep(std::move(example));
    has_learnt = true;
  }
  return has_learnt;
}

// In a full set the example takes the place of a random one. Counterexamples are spared where they can be, or the
// formulas that they broke would come back.
void TrainingSet::keep(Example example) {
  constexpr int kTriesToSpare = 8;

  if (examples_.size() < kRows) {
    examples_.push_back(std::move(example));
    return;
  }
  Example* replaced = &rng_.among(examples_);
  for (int k = 0; k < kTriesToSpare && replaced->is_counterexample; ++k) replaced = &rng_.among(examples_);
  *replaced = std::move(example);
}

// What the claim returns for each value, unless that is the value itself.
Target::Names TrainingSet::names_of_values() const {
  Target::Names names;
  switch (goal_) {
    case Goal::nothing:
    case Goal::grundy_value:
    case Goal::number: break;
    case Goal::winner: return winner_names("ALICE", "BOB", "DRAW");
    case Goal::winner_from_mover: return winner_names("turn()", "-turn()", "DRAW");
    case Goal::winner_for_answer: {
      const std::string rest = concat(", ", joined(measures_.parameters, ", "), ')');
      return winner_names("answer(ALICE" + rest, "answer(BOB" + rest, "answer(DRAW" + rest);
    }
    case Goal::text:
      for (const auto& [text, number] : text_numbers_)
        names[number] = game::repr({.kind = Value::Kind::text, .text = text});
      break;
  }
  return names;
}

std::optional<Formula> TrainingSet::fit(Effort effort, int limit) {
  if (examples_.empty()) return std::nullopt;

  // A column always has all its rows, so a smaller set of examples is repeated.
  const auto example_on = [&](std::size_t row) -> const Example& { return examples_[row % examples_.size()]; };
  std::vector<std::optional<Column>> measured(measures_.all.size());
  for (std::size_t k = 0; k < measured.size(); ++k) {
    if (measurer_.is_dropped(k)) continue;
    Column& column = measured[k].emplace();
    for (std::size_t row = 0; row < kRows; ++row) column[row] = example_on(row).measures[k];
  }

  Target target{.names = names_of_values()};
  for (std::size_t row = 0; row < kRows; ++row) target.values[row] = example_on(row).value;
  return discover::fit(measures_, measured, target, effort, limit, testbed_.meter());
}

}  // namespace whowins::commands::discover
