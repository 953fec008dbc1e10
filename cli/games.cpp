#include <algorithm>

#include "base/text.hpp"
#include "commands.hpp"
#include "terminal.hpp"

namespace whowins::cli {
namespace {

void list_games(Output& output) {
  const std::vector<std::string> names = Game::names();
  const std::size_t width = std::ranges::max(names, {}, &std::string::size).size() + 2;
  for (const std::string& name : names) {
    const std::string description = Game::named(name).description();
    output.write(concat(styled(Style::bold, name), std::string(width - name.size(), ' '),
                        description.substr(0, description.find('\n')), '\n'));
  }
}

}  // namespace

Exit run_games(const Arguments& arguments, Output& output) {
  if (arguments.game.empty()) {
    if (arguments.source)
      throw Error(ErrorKind::usage, "--source needs a game, as in 'whowins games buckets --source'");
    list_games(output);
    return Exit::done;
  }
  const Game game = Game::load(arguments.game);
  if (arguments.source) {
    output.write_data(game.source());
  } else {
    output.write(concat(styled(Style::bold, printable(game.name())), "\n\n", game.description(), '\n'));
  }
  return Exit::done;
}

}  // namespace whowins::cli
