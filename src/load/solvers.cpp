#include "load/solvers.hpp"

#include "base/text.hpp"
#include "base/threads.hpp"
#include "load/rule_file.hpp"
#include "solve/formulas/core_game.hpp"
#include "solve/octal/grundy_sequence.hpp"
#include "solve/octal/periodic_claim.hpp"
#include "solve/search/solve_cases.hpp"

namespace whowins::load {
namespace {

using InputSource = std::unique_ptr<input::Source>;

Error cannot_export_values(std::string_view why, std::string hint) {
  return Error({.kind = ErrorKind::usage,
                .cause = concat("the Grundy values cannot be exported: ", why),
                .hint = std::move(hint)});
}

game::WrittenClaim claim_from_period(const game::HeapRules& heap_rules, Meter& meter) {
  octal::GrundySequence sequence(heap_rules, meter);
  const Progress progress(meter,
                          [&] { return concat("looking for a period, at heap ", grouped(sequence.values().size())); });
  sequence.look_for_period();
  const std::optional<octal::Period>& period = sequence.period();
  if (!period) {
    throw cannot_export_values(sequence.why_no_period(),
                               "without a period, no table covers every heap that the rules allow");
  }

  std::optional<std::string> source = octal::periodic_claim(heap_rules, sequence.values(), *period, meter);
  if (!source) {
    throw cannot_export_values(concat("their first period ends at heap ", grouped(period->start + period->length - 1)),
                               "that table is too long for a judge's source limit, and too slow to compute there");
  }
  return {std::move(*source), static_cast<Int>(period->start), static_cast<Int>(period->length)};
}

class SearchSolver final : public game::Solver {
 public:
  SearchSolver(const RuleFile& file, const game::HeapGame* heap_game) : file_(file) {
    if (heap_game != nullptr) heap_game_ = *heap_game;
  }

  void solve(InputSource source, const Options& options, Budget& budget, game::AnswerLog& log) const override {
    search::solve_cases(setup(), std::move(source), options, /*by_claim=*/false, budget, log);
  }

  std::unique_ptr<game::CaseList> read_cases(InputSource source, Cases cases, Budget& budget) const override {
    return search::read_cases(setup(), std::move(source), cases, search::Fallback::none, budget);
  }

 private:
  [[nodiscard]] search::Setup setup() const { return {file_.rules(), heap_game_, Method::search}; }

  const RuleFile& file_;
  std::optional<game::HeapGame> heap_game_;
};

// A formula reads the input itself, so it needs nothing of the rule file.
class FormulaSolution final : public game::KnownSolution {
 public:
  explicit FormulaSolution(const formulas::CoreGame& core_game) : core_game_(core_game) {}

  void solve(InputSource source, const Options& options, Budget& budget, game::AnswerLog& log) const override {
    log = formulas::solve(core_game_, std::move(source), options.cases, budget,
                          {default_kernel(), thread_count(options.threads)});
  }

  std::unique_ptr<game::CaseList> read_cases(InputSource source, Cases cases, Budget& budget) const override {
    return formulas::read_cases(core_game_, std::move(source), cases, budget);
  }

  [[nodiscard]] bool explains_any_case() const override { return true; }

 private:
  const formulas::CoreGame& core_game_;
};

// The rule file reads the input and names the moves, and the octal engine gives the values.
class EngineSolution final : public game::KnownSolution {
 public:
  EngineSolution(const RuleFile& file, game::HeapRules heap_rules) : file_(file), heap_game_{std::move(heap_rules)} {}

  void solve(InputSource source, const Options& options, Budget& budget, game::AnswerLog& log) const override {
    search::solve_cases(setup(), std::move(source), options, /*by_claim=*/false, budget, log);
  }

  std::unique_ptr<game::CaseList> read_cases(InputSource source, Cases cases, Budget& budget) const override {
    return search::read_cases(setup(), std::move(source), cases, search::Fallback::none, budget);
  }

  [[nodiscard]] const game::HeapGame* heap_game() const override { return &heap_game_; }

  [[nodiscard]] std::optional<game::WrittenClaim> write_claim(Meter& meter) const override {
    if (file_.has_claim()) return std::nullopt;
    return claim_from_period(heap_game_.rules, meter);
  }

 private:
  [[nodiscard]] search::Setup setup() const { return {file_.rules(), heap_game_, Method::usual}; }

  const RuleFile& file_;
  game::HeapGame heap_game_;
};

// A claim gives answers and no moves, so its strategies search, and turn to the claim only if that does not finish.
class ClaimSolution final : public game::KnownSolution {
 public:
  ClaimSolution(const RuleFile& file, std::optional<game::HeapGame> heap_game)
      : file_(file), heap_game_(std::move(heap_game)) {}

  void solve(InputSource source, const Options& options, Budget& budget, game::AnswerLog& log) const override {
    search::solve_cases({file_.rules()}, std::move(source), options, /*by_claim=*/true, budget, log);
  }

  std::unique_ptr<game::CaseList> read_cases(InputSource source, Cases cases, Budget& budget) const override {
    return search::read_cases({file_.rules()}, std::move(source), cases, search::Fallback::claim, budget);
  }

  [[nodiscard]] const game::HeapGame* heap_game() const override { return heap_game_ ? &*heap_game_ : nullptr; }

 private:
  const RuleFile& file_;
  std::optional<game::HeapGame> heap_game_;
};

}  // namespace

std::unique_ptr<game::Solver> make_search_solver(const RuleFile& file, const game::HeapGame* heap_game) {
  return std::make_unique<SearchSolver>(file, heap_game);
}

std::unique_ptr<game::KnownSolution> make_formula_solution(const formulas::CoreGame& core_game) {
  return std::make_unique<FormulaSolution>(core_game);
}

std::unique_ptr<game::KnownSolution> make_engine_solution(const RuleFile& file, game::HeapRules heap_rules) {
  return std::make_unique<EngineSolution>(file, std::move(heap_rules));
}

std::unique_ptr<game::KnownSolution> make_claim_solution(const RuleFile& file,
                                                         std::optional<game::HeapGame> heap_game) {
  return std::make_unique<ClaimSolution>(file, std::move(heap_game));
}

}  // namespace whowins::load
