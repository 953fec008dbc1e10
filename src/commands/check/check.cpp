// The public calls of `check`.
#include <whowins/check.hpp>

#include "base/text.hpp"
#include "commands/check/protocol.hpp"
#include "load/access.hpp"

namespace whowins {
namespace commands::check {
namespace {

// Nearly all mistakes are found within milliseconds. This is about as long as people wait for a pass.
constexpr Seconds kDefaultTime{5};

// An explanation is a bonus, so it gets little time and may fail.
std::string reason_for(const Counterexample& found, const Game& game, const Options& given) {
  constexpr Seconds kTime{2};

  const auto& state = detail::Access::of(game);
  if (found.kind == FailureKind::wrong_canonical || !found.has_expected) return "";
  // Why the answer is right does not help with a file that only takes too long.
  if (found.kind == FailureKind::too_slow && !found.description.empty()) return "";
  if (found.judged_by == Method::claim && !state.known_solution->explains_any_case()) return "";

  const Options options{.timeout = kTime, .max_memory = given.max_memory, .cancel = given.cancel};
  Budget budget(options);
  std::string reason;
  const auto explain_case = [&](game::Strategy& strategy, Meter& /*meter*/, UInt number, UInt cases) {
    if (number != found.failing_case) return;
    reason = concat(cases > 1 ? concat("Case ", number, ": ") : "", strategy.reason(strategy.first()));
  };
  try {
    state.visit_cases(Input::text(found.input), options, budget, explain_case);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::cancelled) throw;
  }
  return reason;
}

// Checks the candidate or, if that is null, the game's claim.
CheckReport check_and_explain(const Game& game, const Candidate* candidate, const Options& options) {
  VettedTestbed testbed(game, options, options.timeout.value_or(kDefaultTime),
                        candidate != nullptr ? Answering::with_all_right_answers : Answering::by_search_alone,
                        line_ends_for(game, options));
  CheckReport report = report_of(testbed.check(candidate));
  if (!report.counterexample) return report;

  report.counterexample->reason = reason_for(*report.counterexample, game, options);
  if (options.layout_sample != nullptr) report.counterexample->layout_may_differ = false;
  return report;
}

}  // namespace
}  // namespace commands::check

CheckReport check(const Game& game, const Options& options) {
  detail::Access::of(game).expect_known_solution();
  return commands::check::check_and_explain(game, nullptr, options);
}

CheckReport check(const Game& game, const Solution& solution, const Options& options) {
  const commands::check::Candidate candidate = commands::check::candidate_of(solution, options);
  return commands::check::check_and_explain(game, &candidate, options);
}

CheckReport check_program(const Game& game, const ProgramRunner& program, const Options& options) {
  const commands::check::Candidate candidate = commands::check::candidate_of(program, options);
  return commands::check::check_and_explain(game, &candidate, options);
}

}  // namespace whowins
