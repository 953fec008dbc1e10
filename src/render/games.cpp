#include "render/games.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "render/json.hpp"
#include "render/layout.hpp"
#include "render/style.hpp"

namespace whowins::render {
namespace {

std::string summary_of(const Game& game) {
  const std::string description = game.description();
  return description.substr(0, description.find('\n'));
}

}  // namespace

std::string game_list_text(std::span<const Game> games) {
  std::size_t width = 0;
  for (const Game& game : games) width = std::max(width, game.name().size());

  std::string text;
  for (const Game& game : games) {
    text += fmt::format("{}  {}\n", padded_right(styled(Style::bold, game.name()), width), summary_of(game));
  }
  return text;
}

std::string game_text(const Game& game) {
  return fmt::format("{}\n\n{}\n", styled(Style::bold, printable(game.name())), game.description());
}

std::string game_json(const Game& game) {
  return json_line({{"name", game.name()},
                    {"summary", summary_of(game)},
                    {"description", game.description()},
                    {"source", game.source()}});
}

}  // namespace whowins::render
