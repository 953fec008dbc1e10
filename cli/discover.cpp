#include "commands/discover/discover.hpp"

#include "base/text.hpp"
#include "commands.hpp"
#include "commands/check/check.hpp"
#include "load/access.hpp"
#include "render/layout.hpp"

namespace whowins::cli {

Exit run_discover(const Arguments& arguments, Output& output) {
  const Game game = Game::load(arguments.game);
  const auto& state = detail::Access::of(game);
  analysis::Oracle judge(state.rules(), arguments.options, arguments.options.timeout.value_or(discover::kDefaultTime));
  if (const std::optional<Counterexample> found = refute_canonical(judge, state.rules())) {
    throw Error({.kind = ErrorKind::rules,
                 .cause = found->problem,
                 .location = {game.name()},
                 .hint = "'whowins check' shows the input"});
  }
  const discover::Extender extend = [&](std::string_view code) -> game::RulesMaker {
    return detail::Access::of(Game::from_source(concat(state.program().file.text(), '\n', code), game.name())).rules();
  };
  const discover::Discovery found = discover::discover(state.program(), extend, judge, arguments.options.seed);
  if (found.claim.empty()) {
    tell(paragraph(concat(found.evidence, " 'whowins table ", printable(arguments.game),
                          "' shows the outcomes of small inputs, where you may see a pattern.")));
    return Exit::finding;
  }
  const std::string comment = paragraph("A conjecture by whowins discover, not a proof. " + found.evidence);
  output.write("\n");
  for (const std::string_view line : split(trimmed(comment), '\n')) output.write(concat("# ", line, '\n'));
  output.write_data(found.claim);
  output.flush();
  tell(paragraph(concat("Found in ", duration_text(judge.budget().elapsed()), ". ", found.evidence)));
  return Exit::done;
}

}  // namespace whowins::cli
