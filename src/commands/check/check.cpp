#include "commands/check/check_game.hpp"

#include "base/text.hpp"
#include "load/access.hpp"

namespace whowins {
namespace {

// An explanation is a bonus, so it gets little time and may fail.
std::string reason_for(const Game& game, const Counterexample& found, std::size_t failing_case, const Options& given) {
  const auto& state = detail::Access::of(game);
  if (found.judged_by == Method::claim && !state.known_solution->explains_any_case()) return "";
  const Options options{.timeout = Seconds(2), .max_memory = given.max_memory, .cancel = given.cancel};
  Budget budget(options);
  std::string reason;
  try {
    state.visit_cases(Input::text(found.input), options, budget,
                      [&](game::Strategy& strategy, Meter&, std::uint64_t number, std::uint64_t cases) {
                        if (number == failing_case + 1)
                          reason = concat(cases > 1 ? concat("Case ", number, ": ") : "", strategy.reason());
                      });
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::cancelled) throw;
  }
  return reason;
}

}  // namespace

CheckReport api::check(const Game& game, const analysis::Answerer* answerer, const Options& options) {
  const auto& state = detail::Access::of(game);
  if (answerer == nullptr) state.expect_known_solution();
  analysis::Oracle judge(state.setup(), options, options.timeout.value_or(analysis::kDefaultCheckTime));
  if (std::optional<Counterexample> found = refute_canonical(judge, state.rules())) return {std::move(found)};
  if (answerer != nullptr) vet_claim(judge, options.seed);
  analysis::Finding finding =
      answerer != nullptr ? check_answerer(judge, *answerer, options.seed) : check_claim(judge, options.seed);
  if (!finding.report.counterexample) finding.coverage.expect_any();
  if (finding.failing_input) {
    if (std::optional<Counterexample> found = refute_canonical(judge, state.rules(), *finding.failing_input))
      return {std::move(found)};
  }
  if (std::optional<Counterexample>& found = finding.report.counterexample)
    found->reason = reason_for(game, *found, finding.failing_case, options);
  if (answerer != nullptr && judge.has_known_solution() && !judge.trusts_claim) {
    finding.report.coverage += " The claim in the rules differs from the search, so it was set aside.";
  }
  return std::move(finding.report);
}

CheckReport check(const Game& game, const Options& options) { return api::check(game, nullptr, options); }

CheckReport check(const Game& game, const Solution& solution, const Options& options) {
  const analysis::Answerer answerer{[&](std::string_view input, std::size_t /*enough*/) -> analysis::Reply {
    try {
      return {solution(input)};
    } catch (const std::exception& error) {
      return {.failure = concat("throws: ", printable(error.what()))};
    } catch (...) {
      return {.failure = "throws an exception."};
    }
  }};
  return api::check(game, &answerer, options);
}

}  // namespace whowins
