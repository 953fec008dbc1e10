#include "api/access.hpp"
#include "api/catalogue.hpp"
#include "base/text.hpp"

namespace whowins {

Game::Game(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Game Game::named(std::string_view name) {
  for (const api::CatalogueEntry& entry : api::catalogue()) {
    if (entry.name != name) continue;
    return Game(std::make_shared<State>(State{std::string(name), entry.source, builtin::find_core_game(name)}));
  }
  const std::string suggestion = did_you_mean(name, names());
  throw Error(ErrorKind::usage, concat("there is no game ", in_quotes(name),
                                       suggestion.empty() ? hint("'whowins games' lists them") : suggestion));
}

std::vector<std::string> Game::names() {
  std::vector<std::string> names;
  for (const api::CatalogueEntry& entry : api::catalogue()) names.emplace_back(entry.name);
  return names;
}

const std::string& Game::name() const { return state_->name; }
std::string_view Game::source() const { return state_->source; }

std::string Game::description() const {
  constexpr std::string_view kQuotes = R"(""")";
  const std::string_view text = source().substr(kQuotes.size());
  return std::string(trimmed(text.substr(0, text.find(kQuotes))));
}

std::string_view version() noexcept { return WHOWINS_VERSION; }

}  // namespace whowins
