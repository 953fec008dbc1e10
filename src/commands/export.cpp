#include <whowins/export.hpp>

#include "backend/cpp/submission.hpp"
#include "base/text.hpp"
#include "load/access.hpp"

namespace whowins {

ExportedProgram export_cpp(const Game& game, const Options& options) {
  if (options.method == Method::search) {
    throw Error(ErrorKind::usage, "a search cannot be exported, only a known solution");
  }
  const auto& state = detail::Access::of(game);
  state.expect_known_solution();

  // Making the rules runs their constants, which gives the values of CASES and WORDS.
  Budget budget(options);
  Meter meter(budget);
  const std::unique_ptr<game::Rules> rules = state.rules()(meter);

  const std::optional<game::WrittenClaim> written = state.known_solution->write_claim(meter);
  if (!written) return {.source = cpp::submission(state.program(), rules->traits())};

  const load::RuleFile with_claim(state.name, concat(state.file.source(), '\n', written->source));
  return {.source = cpp::submission(with_claim.program(), rules->traits()),
          .made_from = ExportedFrom::period,
          .preperiod = written->preperiod,
          .period = written->period};
}

}  // namespace whowins
