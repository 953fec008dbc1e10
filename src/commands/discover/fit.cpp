#include "commands/discover/fit.hpp"

#include <algorithm>

#include "commands/discover/formula_text.hpp"
#include "commands/discover/keys.hpp"
#include "commands/discover/pieces.hpp"

namespace whowins::commands::discover {
namespace {

// Each unit of cost makes about four times as many formulas. Unless the examples hold more bits than that, with some to
// spare, one of those fits by luck.
struct Doubt {
  int believed_below;
  int bits_for_a_unit;

  [[nodiscard]] int limit_for(int bits) const { return believed_below + bits / bits_for_a_unit; }
};

constexpr Doubt kDoubtOfAnyFormula{5, 4};
// These are for the part of a formula that combines its keys, which all the examples have confirmed. The cost of a
// branch adds no choice, so tests alone need less to spare.
constexpr Doubt kDoubtOfNumbers{6, 3};
constexpr Doubt kDoubtOfTests{6, 2};

std::optional<Formula> answer(const Question& question, const Workbench& bench, int limit) {
  std::vector<Leaf> leaves;
  for (const AnswerForm& form : question) leaves.push_back({form.rows, static_cast<std::uint32_t>(leaves.size())});
  Solution solution{fit_tree(leaves, bench, limit), {}};
  if (!solution.forms) return std::nullopt;

  int cost = solution.forms->cost;
  for (const AnswerForm& form : question) {
    std::vector<TreePointer>& trees = solution.numbers.emplace_back();
    for (const Column& wanted : form.numbers) {
      const std::optional<NumberFormula> number = fit_number(wanted, form.rows, bench, limit);
      if (!number) return std::nullopt;
      trees.push_back(number->tree);
      cost += number->cost;
    }
  }
  return Formula{claim_body(question, solution, bench.terms), cost};
}

std::optional<Formula> answer_by_keys(const Question& question, const Keys& keys, const Examples& examples,
                                      const Workbench& bench, int limit) {
  Terms terms(bench.terms, keys.measures, examples.rows, bench.effort.terms_of_keys);
  const std::pmr::vector<Condition> conditions =
      conditions_on(terms, bench.effort.kept_pairs, examples.inputs, bench.meter);
  return answer(question, {terms, conditions, bench.effort, bench.meter}, limit);
}

std::optional<Formula> answer_in_any_way(const Question& question, const Examples& examples, const Workbench& bench,
                                         int limit) {
  const bool is_in_doubt = examples.inputs == Inputs::go_further;
  if (is_in_doubt) limit = std::min(limit, kDoubtOfAnyFormula.limit_for(bits_in_examples(question, examples.rows)));
  const std::optional<Keys> keys = keys_to(question, examples.rows, bench.terms, bench.meter);
  if (!keys) return answer(question, bench, limit);

  // This is what the keys cost beyond as many numbers of the input. A formula over them alone pays it once.
  int surcharge = 0;
  for (const TermId key : keys->measures) surcharge += bench.terms[key].cost - 1;
  const bool has_numbers = std::ranges::any_of(question, [](const AnswerForm& form) { return !form.numbers.empty(); });
  const int believable = is_in_doubt ? (has_numbers ? kDoubtOfNumbers : kDoubtOfTests).limit_for(keys->bits) : limit;

  std::optional<Formula> keyed;
  if (surcharge > 0 && bench.effort.terms_of_keys > 0)
    keyed = answer_by_keys(question, *keys, examples, bench, std::min(limit - surcharge, believable));
  if (keyed) limit = std::min(limit, (keyed->cost += surcharge) + 1);

  std::optional<Formula> plain = answer(question, bench, std::min(limit, believable + surcharge));
  return plain && (!keyed || plain->cost <= keyed->cost) ? plain : keyed;
}

}  // namespace

std::optional<Formula> fit(const Examples& examples, const Effort& effort, int limit, Meter& meter) {
  Terms terms(examples.sources, examples.rows, effort.terms, meter);
  const std::pmr::vector<Condition> conditions = conditions_on(terms, effort.kept_pairs, examples.inputs, meter);

  const Workbench bench{terms, conditions, effort, meter};
  for (const Question& question : examples.questions) {
    if (std::optional<Formula> formula = answer_in_any_way(question, examples, bench, limit)) return formula;
  }
  return std::nullopt;
}

}  // namespace whowins::commands::discover
