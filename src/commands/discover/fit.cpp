#include "commands/discover/fit.hpp"

#include "commands/discover/formula_text.hpp"
#include "commands/discover/pieces.hpp"

namespace whowins::commands::discover {
namespace {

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

}  // namespace

std::optional<Formula> fit(const Examples& examples, const Effort& effort, int limit, Meter& meter) {
  Terms terms(examples.sources, examples.rows, effort.terms, meter);
  const std::pmr::vector<Condition> conditions = conditions_on(terms, effort.kept_pairs, examples.inputs, meter);

  for (const Question& question : examples.questions) {
    if (std::optional<Formula> formula = answer(question, {terms, conditions, effort, meter}, limit)) return formula;
  }
  return std::nullopt;
}

}  // namespace whowins::commands::discover
