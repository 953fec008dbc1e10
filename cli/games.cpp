#include "render/games.hpp"

#include <whowins/game.hpp>

#include "command.hpp"

namespace whowins::cli {
namespace {

class GamesCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.optional("NAME", "Show this game's rules and input format", game_);
    flags.flag("--source", "Print its rule file", source_);
    flags.json(json_);
    flags.exclusive({"--source", "--json"});
  }

  Exit run(const Options& /*options*/, Output& output) override {
    if (game_.empty()) {
      list_all(output);
    } else {
      show(Game::load(game_), output);
    }
    return Exit::done;
  }

 private:
  void list_all(Output& output) const {
    if (source_) throw Error(ErrorKind::usage, "--source needs a game, as in 'whowins games buckets --source'");

    std::vector<Game> games;
    for (const std::string& name : Game::names()) games.push_back(Game::named(name));

    if (json_) {
      for (const Game& game : games) output.write_data(render::game_json(game));
    } else {
      output.write(render::game_list_text(games));
    }
  }

  void show(const Game& game, Output& output) const {
    if (source_) {
      output.write_data(game.source());
    } else if (json_) {
      output.write_data(render::game_json(game));
    } else {
      output.write(render::game_text(game));
    }
  }

  std::string game_;
  bool source_ = false;
  bool json_ = false;
};

const Registration kGames({.name = "games",
                           .rank = 100,
                           .summary = "List the games, or show one's rules and input format",
                           .examples = "  whowins games nim --source > my.game\n"
                                       "  whowins games multiples\n"},
                          make_command<GamesCommand>);

}  // namespace
}  // namespace whowins::cli
