#include <algorithm>

#include <whowins/game.hpp>

#include "base/text.hpp"
#include "command.hpp"
#include "render/style.hpp"

namespace whowins::cli {
namespace {

void list_games(Output& output) {
  const std::vector<std::string> names = Game::names();
  const std::size_t width = std::ranges::max(names, {}, &std::string::size).size() + 2;
  for (const std::string& name : names) {
    const std::string description = Game::named(name).description();
    output.write(concat(render::styled(render::Style::bold, name), std::string(width - name.size(), ' '),
                        description.substr(0, description.find('\n')), '\n'));
  }
}

class GamesCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.optional("NAME", "Show this game's rules and input format", game_);
    flags.flag("--source", "Print its rule file", source_);
  }

  Exit run(const Options& /*options*/, Output& output) override {
    if (game_.empty()) {
      if (source_) throw Error(ErrorKind::usage, "--source needs a game, as in 'whowins games buckets --source'");
      list_games(output);
      return Exit::done;
    }
    const Game game = Game::load(game_);
    if (source_) {
      output.write_data(game.source());
    } else {
      output.write(
          concat(render::styled(render::Style::bold, printable(game.name())), "\n\n", game.description(), '\n'));
    }
    return Exit::done;
  }

 private:
  std::string game_;
  bool source_ = false;
};

const Registration kGames({.name = "games",
                           .rank = 100,
                           .summary = "List the games, or show one's rules and input format",
                           .examples = "  whowins games nim --source > my.game\n"
                                       "  whowins games multiples\n"},
                          make_command<GamesCommand>);

}  // namespace
}  // namespace whowins::cli
