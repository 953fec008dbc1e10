#include "commands/discover/training_set.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"

namespace whowins::commands::discover {
namespace {

using oracle::Sample;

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

// The numbers in answers may all differ, so they do not count.
std::string outcome_of(const Sample& sample, const game::Traits& traits) {
  std::string outcome = sample.right.text;
  if (traits.has_answer && !traits.unit_values) std::erase_if(outcome, [](char c) { return !is_letter(c); });
  return outcome;
}

}  // namespace

TrainingSet::TrainingSet(const lang::Program& program, oracle::Testbed& testbed, std::span<const Sample> solved,
                         View view, UInt seed)
    : testbed_(testbed),
      sources_(sources_of(program, letters_in(testbed, solved), view)),
      probe_(program, sources_, testbed.meter()),
      examiner_(program, sources_, testbed, solved),
      rng_(seed) {
  add_varied(solved);
}

void TrainingSet::draw_again(std::span<const Sample> solved) {
  std::erase_if(examples_, [&](const Example& example) { return !example.is_counterexample || rng_.one_in(2); });
  add_varied(solved);
}

// The solved inputs are mostly tiny and of one outcome. So this takes every outcome in turn, and within it gives every
// size the same chance.
void TrainingSet::add_varied(std::span<const Sample> solved) {
  // Many draws repeat an example, so there are several for each row.
  constexpr std::size_t kMostDraws = 4 * kRows;

  using SizeClass = std::pair<UInt, UInt>;
  using Group = std::vector<const Sample*>;
  std::map<std::string, std::map<SizeClass, Group>> by_outcome;
  const auto is_small = [](const Sample& sample) { return is_comfortable(sample.input); };
  const bool has_small_ones =
      std::cmp_greater(2 * std::ranges::count_if(solved, is_small), std::min(solved.size(), kRows));
  for (const Sample& sample : solved) {
    const inputs::MadeInput& input = sample.input;
    if (has_small_ones && !is_comfortable(input)) continue;

    // Lengths get two classes for each power of two.
    const SizeClass size(std::bit_width(input.length * input.length), std::bit_width(input.magnitude));
    by_outcome[outcome_of(sample, testbed_.traits())][size].push_back(&sample);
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

bool TrainingSet::add(const Sample& sample, bool is_counterexample) {
  // One input must not fill the set with its parts. A counterexample gives more, as any of them may be the wrong one.
  constexpr std::size_t kUsualParts = 2;
  constexpr std::size_t kPartsOfACounterexample = 8;

  std::optional<std::vector<Observation>> observations = probe_.observe(sample.input);
  if (!observations) return false;
  std::vector<Facts> facts = examiner_.facts_of(sample);
  if (observations->size() != facts.size()) return false;

  const std::size_t count = std::min(facts.size(), is_counterexample ? kPartsOfACounterexample : kUsualParts);
  bool has_learnt = false;
  for (std::size_t k = 0; k < count; ++k) {
    Example example{std::move((*observations)[k]), std::move(facts[k]), is_counterexample};
    const auto known = std::ranges::find(examples_, example.observation, &Example::observation);
    if (known != examples_.end()) {
      is_ambiguous_ |= known->facts.text != example.facts.text;
      continue;
    }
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

std::optional<Formula> TrainingSet::fit(const Effort& effort, int limit, Inputs inputs) {
  if (examples_.empty() || is_ambiguous_) return std::nullopt;

  // A column always has all its rows, so a smaller set of examples is repeated.
  std::array<const Observation*, kRows> observations{};
  std::array<const Facts*, kRows> facts{};
  for (std::size_t row = 0; row < kRows; ++row) {
    const Example& example = examples_[row % examples_.size()];
    observations[row] = &example.observation;
    facts[row] = &example.facts;
  }

  const std::vector<Question> questions = examiner_.questions(facts);
  if (questions.empty()) return std::nullopt;
  return discover::fit({sources_, observations, questions, inputs}, effort, limit, testbed_.meter());
}

}  // namespace whowins::commands::discover
