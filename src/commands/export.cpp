#include <whowins/export.hpp>

#include "backend/cpp/submission.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "load/access.hpp"

namespace whowins {
namespace {

// Whatever keeps a known solution from being exported, the search still can be.
Error pointing_to_search(const Error& error) {
  return with_advice(error, "", error.diagnostic().hint + "; the search can be exported", Remedy::use_search);
}

// Nothing if the rule file has its own claim.
std::optional<game::WrittenClaim> claim_of(const Game& game, Meter& meter) {
  const auto& state = detail::Access::of(game);
  try {
    state.expect_known_solution();
    return state.known_solution->write_claim(meter);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::usage) throw;
    throw pointing_to_search(error);
  }
}

}  // namespace

ExportedProgram export_cpp(const Game& game, const Options& options) {
  const auto& state = detail::Access::of(game);

  // Making the rules runs their constants, which gives the values of CASES and WORDS.
  Budget budget(options);
  Meter meter(budget);
  const std::unique_ptr<game::Rules> rules = state.rules()(meter);
  const auto source_of = [&](const lang::Program& program, cpp::Approach approach) {
    return cpp::submission(program, rules->traits(), approach);
  };
  if (options.method == Method::search) {
    return {.source = source_of(state.program(), cpp::Approach::search), .made_from = ExportedFrom::search};
  }

  const std::optional<game::WrittenClaim> written = claim_of(game, meter);
  if (!written) return {.source = source_of(state.program(), cpp::Approach::claim)};

  const load::RuleFile with_claim(state.name, concat(state.file.source(), '\n', written->source));
  return {.source = source_of(with_claim.program(), cpp::Approach::claim),
          .made_from = ExportedFrom::period,
          .preperiod = written->preperiod,
          .period = written->period};
}

}  // namespace whowins
