#include "commands/discover/discoverer.hpp"

#include "base/text.hpp"
#include "command.hpp"
#include "commands/check/check.hpp"
#include "load/access.hpp"
#include "render/layout.hpp"

namespace whowins::cli {

namespace {

class DiscoverCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.seed();
    flags.limits("Look for a formula for this long (default: 20)");
  }

  Exit run(const Options& options, Output& output) override {
    const Game game = Game::load(game_);
    const auto& state = detail::Access::of(game);
    analysis::Oracle judge(state.setup(), options, options.timeout.value_or(discover::kDefaultTime));
    if (const std::optional<Counterexample> found = refute_canonical(judge, state.rules())) {
      throw Error({.kind = ErrorKind::rules,
                   .cause = found->problem,
                   .location = {game.name()},
                   .hint = "'whowins check' shows the input"});
    }
    const discover::Extender extend = [&](std::string_view code) -> game::RulesMaker {
      return detail::Access::of(Game::from_source(concat(state.program().file.text(), '\n', code), game.name()))
          .rules();
    };
    const discover::Discovery found = discover::discover(state.program(), extend, judge, options.seed);
    if (found.claim.empty()) {
      tell(render::paragraph(concat(found.evidence, " 'whowins table ", printable(game_),
                                    "' shows the outcomes of small inputs, where you may see a pattern.")));
      return Exit::finding;
    }
    const std::string comment = render::paragraph("A conjecture by whowins discover, not a proof. " + found.evidence);
    output.write("\n");
    for (const std::string_view line : split(trimmed(comment), '\n')) output.write(concat("# ", line, '\n'));
    output.write_data(found.claim);
    output.flush();
    tell(render::paragraph(concat("Found in ", duration_text(judge.budget().elapsed()), ". ", found.evidence)));
    return Exit::done;
  }

 private:
  std::string game_;
};

const Registration kDiscover({.name = "discover",
                              .rank = 60,
                              .summary = "Derive a formula from the rules, as a claim()",
                              .examples = "  whowins discover my.game >> my.game\n"},
                             make_command<DiscoverCommand>);

}  // namespace
}  // namespace whowins::cli
