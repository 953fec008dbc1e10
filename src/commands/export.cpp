#include <whowins/export.hpp>

#include "backend/cpp/submission.hpp"
#include "base/text.hpp"
#include "load/access.hpp"

namespace whowins {

ExportedProgram export_cpp(const Game& game, const Options& options) {
  const auto& state = detail::Access::of(game);
  if (options.method != Method::search && !state.known_solution) {
    throw Error({.kind = ErrorKind::usage,
                 .cause = concat(printable(state.name), " has no claim"),
                 .hint = "add a function claim() to the rules, or export the search itself",
                 .remedy = Remedy::use_search});
  }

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

  const std::optional<game::WrittenClaim> written = state.known_solution->write_claim(meter);
  if (!written) return {.source = source_of(state.program(), cpp::Approach::claim)};

  const load::RuleFile with_claim(state.name, concat(state.file.source(), '\n', written->source));
  return {.source = source_of(with_claim.program(), cpp::Approach::claim),
          .made_from = ExportedFrom::period,
          .preperiod = written->preperiod,
          .period = written->period};
}

}  // namespace whowins
